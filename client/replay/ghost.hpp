// An earlier run of the daily course, to draw beside a live one. It comes from a replay, and touches nothing.
#pragma once

#include "client/replay/replay_player.hpp"

namespace snakepit::client {

// Every run has the same time limit, so the ticks that are left name one moment of the course in all of them.
inline double ticks_left(const View& view, double tick) { return view.progress.match_ends_at - tick; }

class Ghost {
 public:
  struct Point {
    float x = 0;
    float y = 0;
  };

  explicit Ghost(ReplayPlayer replay);

  // The centres of its cells, head first. After its run it stays where that ended.
  std::vector<Point> body(double ticks_left) const;
  bool has_ended(double ticks_left) const {
    return start_ - ticks_left >= static_cast<double>(poses_.size());
  }

  std::string day;  // Empty if the replay is not of the daily course.
  std::string name;
  int score = 0;

 private:
  struct Pose {
    int head = 0;  // An index into path_.
    int cells = 0;
  };

  std::vector<Cell> path_;
  std::vector<Pose> poses_;  // One a tick.
  double start_ = 0;         // The ticks left at the first.
};

}  // namespace snakepit::client
