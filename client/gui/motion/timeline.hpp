// Which moment of the game a frame shows. Positions are in ticks: at T a head is on the centre of the cell
// that tick T gave it.
//
// Other snakes run just behind the newest snapshot. Yours runs ahead of them, so that its head crosses a
// cell's centre at the last instant when a key still reaches the server in time to turn in that cell.
// The server holds an early turn until its tick, so yours leads by a margin for jitter as well.
#pragma once

#include <optional>

#include "client/gui/motion/geometry.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::client::gui {

// How far past its newest cell's centre your head may glide while the next snapshot is on its way: the
// least on a quick link, and the most on a slow one.
constexpr double kMinReachTicks = 0.75;
constexpr double kMaxReachTicks = 2.5;
// Further behind than this, drawing skips ahead instead of hurrying.
constexpr int kMaxTicksBehind = 8;

// What is known of the newest tick.
struct TickTiming {
  Tick tick = 0;
  Duration period = Millis(150);
  // When it was due, on the local clock. Empty with no schedule to go by: a pause, a contest, a replay.
  std::optional<Time> due;
  Duration uplink{};  // A turn must leave this long before its tick is due.
  Duration downlink{};
  Duration margin{};  // How much sooner than that a turn should leave, in case it is slow.
};

class Timeline {
 public:
  void arrived(const TickTiming& timing, Time at);
  void advance(const TickTiming& timing, Time now);

  double others() const { return others_; }
  double own() const { return own_; }
  // The last frame's length.
  Elapsed step() const { return step_; }
  float step_ticks() const { return step_ticks_; }

 private:
  void follow(double& position, double target, double newest, double reach) const;
  void settle(double& position, double target) const;

  std::optional<Time> now_;
  Elapsed step_{};
  float step_ticks_ = 0;
  Elapsed usual_step_{1.F / 60};
  Elapsed usual_delay_{};  // From a tick's due time to its snapshot's arrival. Rises fast and falls slowly.
  double others_ = 0;
  double own_ = 0;
};

}  // namespace snakepit::client::gui
