// raylib's window, for as long as this lives.
#pragma once

#include "client/gui/motion/geometry.hpp"

namespace snakepit::client::gui {

class Window {
 public:
  // Throws std::runtime_error with one line if there is no display.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // In the display's own pixels, however dense.
  static Vec size();
  static Vec pointer();
};

}  // namespace snakepit::client::gui
