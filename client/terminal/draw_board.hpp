// The board in its frame, or as much of it as fits round the snake in focus.
#pragma once

#include "client/terminal/looks.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::tui {

// Which cells are on screen, and where.
struct Viewport {
  Rect frame;  // One character wider than the cells on each side.
  Cell first;  // At the top left.

  int columns() const { return (frame.width - 2) / 2; }
  int rows() const { return frame.height - 2; }
  // For a cell out of sight, the nearest place on the frame.
  Rect place_of(Cell cell) const;
  bool shows(Cell cell) const;
};

// Scrolls only when the followed cell nears an edge: a view that shifts every tick is hard to steer by.
class Camera {
 public:
  Viewport aim(const Scene& scene, Rect frame);

 private:
  Cell offset_;  // From the board's top left, wherever a course has scrolled to.
};

// `flash` alternates between true and false, for blinking.
void draw_board(Canvas& canvas, const Scene& scene, const Viewport& viewport, Theme theme, bool flash);
void draw_fatal_cells(Canvas& canvas, const Scene& scene, const Viewport& viewport);

SnakeStyle snake_style(const Scene& scene, SeatId seat);

}  // namespace snakepit::client::tui
