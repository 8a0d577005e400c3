#include "client/replay/ghost.hpp"

#include <algorithm>
#include <cmath>

namespace snakepit::client {

Ghost::Ghost(ReplayPlayer replay) {
  constexpr int kMaxCells = 64;
  const View& view = replay.view();
  if (!view.room.daily || view.room.members.empty()) return;
  day = view.room.daily->day;
  name = view.room.members.front().name;
  start_ = ticks_left(view, view.tick);
  for (; !view.snakes.empty(); replay.step(true)) {
    const SnakeView& snake = view.snakes.front();
    score = snake.score;
    if (snake.body.empty()) return;
    if (path_.empty()) path_.assign(snake.body.rbegin(), snake.body.rend());
    if (path_.back() != snake.body.front()) path_.push_back(snake.body.front());
    poses_.push_back(
        {static_cast<int>(path_.size()) - 1, std::min(static_cast<int>(snake.body.size()), kMaxCells)});
    if (replay.ended()) return;
  }
}

std::vector<Ghost::Point> Ghost::body(double ticks_left) const {
  std::vector<Point> points;
  if (poses_.empty()) return points;
  const double age = std::clamp(start_ - ticks_left, 0.0, static_cast<double>(poses_.size() - 1));
  const Pose& before = poses_[static_cast<std::size_t>(age)];
  const Pose& after = poses_[static_cast<std::size_t>(std::ceil(age))];
  const auto share = static_cast<float>(age - std::floor(age));
  for (int i = 0; i < before.cells && i <= before.head; ++i) {
    const Cell from = path_[before.head - i];
    const Cell to = path_[after.head - i];
    points.push_back({std::lerp(static_cast<float>(from.x), static_cast<float>(to.x), share),
                      std::lerp(static_cast<float>(from.y), static_cast<float>(to.y), share)});
  }
  return points;
}

}  // namespace snakepit::client
