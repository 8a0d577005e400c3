// A View in motion: where each snake and the scrolling course stand between two snapshots.
#pragma once

#include <span>

#include "client/gui/motion/serpent.hpp"
#include "client/gui/motion/timeline.hpp"
#include "client/session/server_clock.hpp"

namespace snakepit::client::gui {

// The beat of a live room.
Beat beat_of(const View& view, const ServerClock& clock);

// The keys of the one who plays here.
struct Steering {
  std::optional<SeatId> seat;
  std::optional<Direction> first_turn;  // The oldest that no snapshot has shown yet.
  Time first_sent_at;
  std::optional<Direction> last_turn;

  // `pending` is Session::pending_turns().
  template <typename Turns>
  static Steering of(std::optional<SeatId> seat, const Turns& pending) {
    if (pending.empty()) return {seat};
    return {seat, pending.front().direction, pending.front().sent_at, pending.back().direction};
  }
};

class Stage {
 public:
  // After each snapshot.
  void take(const View& view, const Beat& beat, Time arrived);
  // Each frame.
  void advance(const View& view, const Beat& beat, const Steering& steering, Time now);

  // By seat.
  std::span<const Serpent> serpents() const { return serpents_; }
  // The board's origin, gliding toward the column that comes next.
  float origin() const { return origin_; }
  const Timeline& timeline() const { return timeline_; }

 private:
  void scroll(const View& view);

  Timeline timeline_;
  std::vector<Serpent> serpents_;
  Tick scrolled_at_ = 0;
  float origin_ = 0;
};

}  // namespace snakepit::client::gui
