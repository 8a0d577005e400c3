// Measures tick lateness, missed ticks and desyncs on one connection.
#pragma once

#include "client/load/arrival_clock.hpp"
#include "client/load/report/counters.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::load {

class StreamMeter {
 public:
  // `view` already includes the message.
  void measure(const View& view, const Arrival& arrival, const ArrivalClock& clock, Counters& counters);
  // The connection is lost. The ticks that fall due until the next one arrives count as missed.
  void interrupt(const View& view, const ArrivalClock& clock);
  // When the measuring ends: counts the ticks that are overdue, and the time since the last new tick.
  void add_overdue(const View& view, const ArrivalClock& clock, Time now, Counters& counters) const;

 private:
  struct Outage {
    std::optional<Time> next_tick_due;
    Duration period;
  };

  void count_gap(Time now, Counters& counters) const;

  std::optional<Time> ticked_at_;
  std::optional<Tick> last_tick_;
  std::uint32_t skipped_ = 0;
  std::optional<Outage> outage_;
};

}  // namespace snakepit::client::load
