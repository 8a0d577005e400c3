// The keyboard, the gamepads and the mouse, as an App's keys and the window's own switches.
#pragma once

#include "client/gui/motion/stick.hpp"
#include "client/gui/screens/display.hpp"

namespace snakepit::client::gui {

class Controls {
 public:
  Controls(App& app, Preferences& preferences) : app_(app), preferences_(preferences) {}

  // Handles the input of the last frame.
  void read(const Menus& menus, TurnTicks ticks);

 private:
  static constexpr int kGamepads = 4;

  void read_keyboard();
  void read_gamepad(int pad, bool second);
  void read_mouse(const Menus& menus);
  void press(int key);
  void type(int character);
  void paste();

  App& app_;
  Preferences& preferences_;
  TurnTicks ticks_;  // Of the frame that is being read.
  std::array<Stick, kGamepads> sticks_;
  bool pointed_ = false;  // The first move of the pointer is only the window opening under it.
};

}  // namespace snakepit::client::gui
