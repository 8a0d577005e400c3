// Counts what one connection's stream shows of the server.
#pragma once

#include "client/bot/load/arrival_clock.hpp"
#include "client/bot/load/figures.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::bot::load {

class Meter {
 public:
  // `view` has taken the arrival in.
  void take(const View& view, const Arrival& arrival, const ArrivalClock& clock, Figures& figures);
  // Counts the time since the last new tick, if there has been one.
  void count_gap(Time now, Figures& figures) const;

 private:
  std::optional<Time> ticked_at_;
  std::optional<Tick> last_tick_;
  std::uint32_t skipped_ = 0;
};

// Ticks so overdue that the server can no longer catch them up. A server that hangs shows in no other way.
std::uint64_t overdue_ticks(const View& view, const ArrivalClock& clock, Time now);

}  // namespace snakepit::client::bot::load
