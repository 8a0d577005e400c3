// A token bucket, kept as one time point (the generic cell rate algorithm).
#pragma once

#include <algorithm>

#include "common/base/time.hpp"

namespace snakepit {

// The bucket holds `burst` tokens, and gains `tokens` in each `period`.
struct Rate {
  std::int64_t tokens = 1;
  Duration period = Seconds(1);
  std::int64_t burst = tokens;

  // An hour's nanoseconds times a count of bytes does not fit in 64 bits.
  constexpr Duration time_to_gain(std::int64_t count) const {
    return Duration(static_cast<Duration::rep>(__int128_t{period.count()} * count / tokens));
  }
};

// The caller passes the rate, so that thousands of limiters can share one. A new bucket is full.
class RateLimiter {
 public:
  // How long until `cost` tokens are available; zero if they are now.
  Duration wait(const Rate& rate, Time now, std::int64_t cost = 1) const {
    const Duration debt = std::max(full_at_, now) - now + rate.time_to_gain(cost);
    return std::max(debt - rate.time_to_gain(rate.burst), Duration::zero());
  }

  // Takes the tokens if all of them are available.
  bool take(const Rate& rate, Time now, std::int64_t cost = 1) {
    if (wait(rate, now, cost) > Duration::zero()) return false;
    full_at_ = std::max(full_at_, now) + rate.time_to_gain(cost);
    return true;
  }

  void refund(const Rate& rate, std::int64_t count) { full_at_ -= rate.time_to_gain(count); }

  // A full bucket can be forgotten.
  bool full(Time now) const { return full_at_ <= now; }

 private:
  Time full_at_;
};

}  // namespace snakepit
