#include "client/session/server_clock.hpp"

#include <algorithm>

namespace snakepit::client {

void ServerClock::add(Time sent, Micros server, Time received) {
  std::shift_right(samples_.begin(), samples_.end(), 1);
  samples_.front() = {received - sent, sent - server};
  count_ = std::min(count_ + 1, samples_.size());

  auto sorted = samples_;
  const std::size_t recent = std::min(count_, sorted.size() / 2);
  std::stable_sort(sorted.begin(), sorted.begin() + recent,
                   [](const Sample& a, const Sample& b) { return a.round_trip < b.round_trip; });
  // The quickest recent ping was queued least, so its midpoint is the best estimate.
  zero_ = sorted.front().departure + sorted.front().round_trip / 2;
  round_trip_ = sorted[(recent - 1) / 2].round_trip;
  round_trip_spread_ = sorted[recent > 1 ? recent - 2 : 0].round_trip - sorted.front().round_trip;

  std::stable_sort(sorted.begin(), sorted.begin() + count_,
                   [](const Sample& a, const Sample& b) { return a.departure < b.departure; });
  const std::size_t outliers = count_ / 8;
  Duration sum{};
  for (std::size_t i = outliers; i < count_ - outliers; ++i) sum += sorted[i].departure - sorted[0].departure;
  const Time mean = sorted[0].departure + sum / static_cast<int>(count_ - 2 * outliers);
  uplink_ = zero_ - mean;
  uplink_jitter_ = mean - sorted[std::min<std::size_t>(outliers, 1)].departure;
}

}  // namespace snakepit::client
