// A snake in the smooth look.
#pragma once

#include <span>

#include "client/gui/motion/camera.hpp"
#include "client/gui/motion/snake_animation.hpp"
#include "client/gui/paint/canvas.hpp"
#include "client/gui/paint/palette.hpp"

namespace snakepit::client::gui {

enum class Expression : std::uint8_t { Awake, Entranced, Asleep, Dead };

struct SnakePose {
  std::span<const Section> sections;  // From the head.
  Vec facing;
  Vec gaze;
  SnakeStyle style;
  bool own = false;  // It has a white rim.
  Expression expression = Expression::Awake;
  float seconds = 0;  // Drives the tongue and blink animations.
};

// Calls `visit` with each place where an unwrapped point shows: more than one near an edge that wraps.
template <typename Visit>
void each_wrapped_copy(const Board& board, Vec point, float margin, Visit visit) {
  if (!board.wrap) return visit(point);
  const Vec size = vec(Cell{board.width, board.height});
  const auto first = [&](float value, float side) {
    return value - std::floor((value + 0.5F + margin) / side) * side;
  };
  const Vec start{first(point.x, size.x), first(point.y, size.y)};
  for (const float y : {start.y, start.y + size.y}) {
    for (const float x : {start.x, start.x + size.x}) {
      if (x < size.x - 0.5F + margin && y < size.y - 0.5F + margin) visit(Vec{x, y});
    }
  }
}

void paint_snake(Canvas& canvas, const Viewport& viewport, const Board& board, const SnakePose& pose);

}  // namespace snakepit::client::gui
