// A snake in the smooth look.
#pragma once

#include <span>

#include "client/gui/motion/camera.hpp"
#include "client/gui/motion/serpent.hpp"
#include "client/gui/paint/canvas.hpp"
#include "client/gui/paint/palette.hpp"

namespace snakepit::client::gui {

enum class Mood : std::uint8_t { Awake, Entranced, Asleep, Dead };

struct Figure {
  std::span<const Rib> ribs;  // From the head.
  Vec facing;
  Vec gaze;
  Dress dress;
  bool own = false;  // It has a white rim.
  Mood mood = Mood::Awake;
  float seconds = 0;  // Times its tongue and its blink.
};

// Calls `visit` with each place where an unwrapped point shows: more than one near an edge that wraps.
template <typename Visit>
void each_image(const Board& board, Vec point, float margin, Visit visit) {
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

void paint_snake(Canvas& canvas, const Lens& lens, const Board& board, const Figure& figure);

}  // namespace snakepit::client::gui
