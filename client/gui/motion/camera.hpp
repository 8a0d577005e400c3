// Places the board on the screen: all of it if it fits, else the part around a head.
#pragma once

#include <optional>

#include "client/gui/motion/geometry.hpp"

namespace snakepit::client::gui {

// From the board's cells to the screen's pixels.
struct Viewport {
  Rect frame;      // The pixels that show the board.
  Vec zero;        // The pixel at the centre of cell (0, 0).
  float cell = 1;  // Pixels.

  Vec pixel(Vec point) const { return zero + point * cell; }
  Rect pixels(Cell at) const { return around(pixel(vec(at)), {cell, cell}); }
  // The part of the board in the frame.
  Rect seen() const {
    return {(frame.x - zero.x) / cell, (frame.y - zero.y) / cell, frame.width / cell, frame.height / cell};
  }
};

// Sizes of a cell, in pixels.
struct Zoom {
  float smallest = 0;   // A board that would need smaller cells is followed instead,
  float following = 0;  // with cells of this size.
  float largest = 0;
};

class Camera {
 public:
  // `board` is in cells and `space` in pixels. Without a focus the camera stays where it is.
  Viewport aim(Rect board, Rect space, Zoom zoom, std::optional<Vec> focus, Elapsed step);

 private:
  std::optional<Vec> centre_;
};

}  // namespace snakepit::client::gui
