// Draws a Canvas with raylib. It needs an open window, and must end before the window does.
#pragma once

#include <raylib.h>

#include "client/gui/paint/canvas.hpp"

namespace snakepit::client::gui {

class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  // Between BeginDrawing() and EndDrawing().
  void draw(const Canvas& canvas, Fonts& fonts) const;

 private:
  Shader shader_;
  unsigned atlas_;
  unsigned array_;
  unsigned vertices_;
  unsigned indices_;
};

}  // namespace snakepit::client::gui
