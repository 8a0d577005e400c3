// One snake's animation: a smooth curve through the cells that the server sent.
#pragma once

#include <vector>

#include "client/gui/motion/path_ahead.hpp"

namespace snakepit::client::gui {

constexpr float kTurnArc = kPi / 32;
constexpr float kSettledCosine = 0.98F;

// The facing after one more arc toward the target.
Vec turned_toward(Vec facing, Vec target);

// A cross-section of the body.
struct Section {
  Vec at;
  Vec forward;
  float half_width = 0;
  float along = 0;  // Cells behind the head.
  Vec jump;         // How far a warp has moved the section before this one.
};

// The inputs for one frame.
struct FrameInput {
  double position = 0;             // On the Timeline.
  std::optional<PathAhead> ahead;  // With this, the head may glide past the centre of its newest cell.
  std::optional<Direction> look_toward;
  Elapsed step{};
  float step_ticks = 0;
};

// Its points are unwrapped: a snake that crosses a wrapping edge goes on beyond it. Its track is
// unbroken through a warp too, and each cell of it has a shift to where it lies on the board.
class SnakeAnimation {
 public:
  // After each snapshot.
  void follow(const View& view, SeatId seat);
  // Each frame.
  void advance(const FrameInput& frame);

  bool present() const { return !track_.empty(); }
  Vec head() const { return on_track_ + correction_ + shift_at(behind_); }
  Vec facing() const { return facing_; }
  Vec gaze() const { return gaze_; }
  // Cells that the head is drawn short of its newest cell's centre; negative once past it.
  float behind() const { return behind_; }
  // The tick that turns the snake in the cell whose centre its drawn head reaches next. 0 if it is not
  // moving.
  Tick tick_for_turn() const;
  // The body from head to tail, replacing the contents of `sections`.
  void trace(int sections_per_cell, std::vector<Section>& sections) const;

 private:
  struct TrackCell {
    Cell cell;
    Direction entered;
    Vec shift;
    bool fed = false;
  };

  struct BodyShape {
    float meal = 0;
    float bend = 0;
  };

  void restart(const View& view, const SnakeView& snake);
  std::optional<int> moves_since(const View& view, const SnakeView& snake) const;
  Section on_track(float back) const;
  Vec shift_at(float back) const;
  BodyShape shape_at(float back) const;
  const TrackCell& at(int index) const;
  Direction exit_of(int index) const { return at(std::max(index - 1, -PathAhead::kMoves)).entered; }
  int index_at(float back) const;
  void lay_track_ahead(const std::optional<PathAhead>& path);
  void turn_head(const FrameInput& frame);

  std::vector<TrackCell> track_;  // Newest first: the body, then a few cells that it has left.
  std::array<TrackCell, PathAhead::kMoves> ahead_{};  // Expected cells, at indexes -1 and down.
  Cell newest_;                                       // The head's cell on the board.
  Board board_;
  Tick seen_at_ = 0;
  Tick moved_at_ = 0;
  int moves_ = 0;
  int cells_ = 0;
  bool moving_ = false;

  float behind_ = 0;
  float span_ = 0;  // Cells from the head to the tip of the tail.
  Vec on_track_;
  Vec correction_;  // Hides a jump in the track: an offset that decays to zero.
  Vec facing_;
  Vec gaze_;
  float arcs_due_ = 0;
};

}  // namespace snakepit::client::gui
