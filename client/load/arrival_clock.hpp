// When a message that the server sent at a given time would arrive here if nothing held it up.
// Measuring from that leaves out both the offset between the clocks and the distance to the server.
#pragma once

#include <algorithm>
#include <optional>

#include "common/protocol/basics.hpp"

namespace snakepit::client::load {

class ArrivalClock {
 public:
  // The earliest pong is the least delayed. The estimate may move later at the rate of clock drift, so that
  // an old pong does not fix it for ever.
  void add(Micros server, Time received) {
    const Time zero = received - server;
    zero_ = zero_ ? std::min(zero, *zero_ + (received - last_) / kDriftDivisor) : zero;
    last_ = received;
  }

  std::optional<Time> arrival_of(Micros server) const {
    return zero_ ? std::optional(*zero_ + server) : std::nullopt;
  }

 private:
  static constexpr int kDriftDivisor = 10'000;  // 100 parts in a million.

  std::optional<Time> zero_;
  Time last_;
};

}  // namespace snakepit::client::load
