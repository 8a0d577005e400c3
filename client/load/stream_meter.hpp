// Measures tick lateness, missed ticks and desyncs on one connection.
#pragma once

#include "client/load/arrival_clock.hpp"
#include "client/load/counters.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::load {

class StreamMeter {
 public:
  // `view` already includes the message.
  void measure(const View& view, const Arrival& arrival, const ArrivalClock& clock, Counters& counters);
  // Counts the time since the last new tick, if there has been one.
  void count_gap(Time now, Counters& counters) const;

 private:
  std::optional<Time> ticked_at_;
  std::optional<Tick> last_tick_;
  std::uint32_t skipped_ = 0;
};

// Ticks too late for the server to catch up. This is how a hung server is detected.
std::uint64_t overdue_ticks(const View& view, const ArrivalClock& clock, Time now);

}  // namespace snakepit::client::load
