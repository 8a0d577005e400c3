// One snake as a living thing: a curve through the cells that the server gave it.
#pragma once

#include <vector>

#include "client/gui/motion/plane.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::gui {

constexpr float kSwingArc = kPi / 32;
constexpr float kSettledCosine = 0.98F;

// The facing after one more arc toward the target.
Vec swung(Vec facing, Vec target);

// A cut across the body.
struct Rib {
  Vec at;
  Vec forward;
  float half_width = 0;
  float along = 0;  // Cells behind the head.
};

// What a frame asks of a snake.
struct Stride {
  double position = 0;            // On the Timeline.
  bool leads = false;             // It may glide past the centre of its newest cell,
  std::optional<Direction> turn;  // and then bends this way.
  std::optional<Direction> glance;
  Elapsed step{};
  float step_ticks = 0;
};

// Its points are unwrapped: a snake that crosses a wrapping edge goes on beyond it.
class Serpent {
 public:
  // After each snapshot.
  void follow(const View& view, SeatId seat);
  // Each frame.
  void advance(const Stride& stride);

  bool present() const { return !track_.empty(); }
  Vec head() const { return on_track_ + slip_; }
  Vec facing() const { return facing_; }
  Vec gaze() const { return gaze_; }
  // Cells that the head is drawn short of its newest cell's centre; negative once past it.
  float behind() const { return behind_; }
  // The body from head to tail, in place of what `ribs` held.
  void trace(int ribs_per_cell, std::vector<Rib>& ribs) const;

 private:
  struct Footprint {
    Cell cell;
    Direction entered;
    bool fed = false;
  };

  struct Swell {
    float meal = 0;
    float bend = 0;
  };

  void restart(const View& view, const SnakeView& snake);
  std::optional<int> moves_since(const View& view, const SnakeView& snake) const;
  Rib on_track(float back) const;
  Swell swell_at(float back) const;
  Direction exit_of(std::size_t index) const { return index == 0 ? exit_ : track_[index - 1].entered; }
  std::size_t index_at(float back) const;
  void turn_head(const Stride& stride);

  std::vector<Footprint> track_;  // Newest first: the body, then a few cells that it has left.
  Cell newest_;                   // The head's cell on the board.
  Tick seen_at_ = 0;
  Tick moved_at_ = 0;
  int moves_ = 0;
  int cells_ = 0;
  bool moving_ = false;
  Direction exit_ = Direction::Up;  // The way out of the newest cell.

  float behind_ = 0;
  float span_ = 0;  // Cells from the head to the tip of the tail.
  Vec on_track_;
  Vec slip_;  // When the track changes under the head, the head stays put and this fades.
  Vec facing_;
  Vec gaze_;
  float arcs_due_ = 0;
};

}  // namespace snakepit::client::gui
