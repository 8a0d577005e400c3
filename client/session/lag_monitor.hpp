// Decides which lag warning to show.
#pragma once

#include <string_view>

#include "client/session/server_clock.hpp"
#include "common/view/view.hpp"

namespace snakepit::client {

// The most urgent first.
enum class Lag { LateTurn, LateSnapshots, Unsteady, Slow };

// A few words for the player.
std::string_view describe(Lag lag);

// When the view's tick was due, on the server's clock. Empty with no schedule to go by.
std::optional<Micros> newest_tick_due(const View& view, const ServerClock& clock);

class LagMonitor {
 public:
  // Call with each delta. `late_turn` is whether it shows that a turn missed its tick.
  void on_delta(const View& view, const ServerClock& clock, bool late_turn, Time now);
  std::optional<Lag> lag(const View& view, const ServerClock& clock, Time now) const;

 private:
  Time late_turn_until_;
  Time late_snapshots_until_;
};

}  // namespace snakepit::client
