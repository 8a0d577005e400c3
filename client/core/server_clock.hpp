// The server's clock and the round trip to it, estimated from pings.
#pragma once

#include <algorithm>
#include <array>

#include "common/protocol/basics.hpp"

namespace snakepit {

class ServerClock {
 public:
  void add(Time sent, Micros server, Time received) {
    const Duration round_trip = received - sent;
    samples_[count_++ % samples_.size()] = {round_trip, sent + round_trip / 2 - server};
    // The quickest recent ping queued least, so its midpoint is nearest the truth.
    const auto* end = samples_.cbegin() + std::min(count_, samples_.size());
    zero_ = std::min_element(samples_.cbegin(), end, [](auto a, auto b) {
              return a.round_trip < b.round_trip;
            })->zero;
    round_trip_ = count_ == 1 ? round_trip : (3 * round_trip_ + round_trip) / 4;
  }

  bool known() const { return count_ > 0; }
  Duration round_trip() const { return round_trip_; }  // Smoothed.
  Time local(Micros server) const { return zero_ + server; }

 private:
  struct Sample {
    Duration round_trip{};
    Time zero;
  };

  std::array<Sample, 8> samples_{};
  std::size_t count_ = 0;
  Time zero_;
  Duration round_trip_{};
};

}  // namespace snakepit
