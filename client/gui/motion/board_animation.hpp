// Interpolates the snakes and the scrolling board between two snapshots.
#pragma once

#include <span>

#include "client/gui/motion/snake_animation.hpp"
#include "client/gui/motion/timeline.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::gui {

// The timing of a live room's newest tick.
TickTiming timing_of(const Session& session);

// The local player's pending turns.
struct LocalTurns {
  std::optional<SeatId> seat;
  std::span<const PendingTurn> turns;

  static LocalTurns of(const Session& session) { return {session.seat(), session.pending_turns()}; }
};

class BoardAnimation {
 public:
  // After each snapshot.
  void on_snapshot(const View& view, const TickTiming& timing, Time arrived);
  // Each frame. `second` is of a second player at this window.
  void advance(const View& view, const TickTiming& timing, const LocalTurns& first, Time now,
               const LocalTurns& second = {});

  // By seat.
  std::span<const SnakeAnimation> snakes() const { return snakes_; }
  // The board's origin, gliding toward the column that comes next.
  float origin() const { return origin_; }
  const Timeline& timeline() const { return timeline_; }

 private:
  void scroll(const View& view);

  Timeline timeline_;
  std::vector<SnakeAnimation> snakes_;
  Tick scrolled_at_ = 0;
  float origin_ = 0;
};

}  // namespace snakepit::client::gui
