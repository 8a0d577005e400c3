// An X display of a test's own, with real key presses in and pixels out.
#pragma once

#include "client/gui/motion/colour.hpp"
#include "tests/support/process.hpp"

namespace snakepit::client::gui {

// The whole screen at one moment.
class Picture {
 public:
  explicit Picture(std::string xwd) : xwd_(std::move(xwd)) {}

  Colour at(Cell pixel) const;
  // The smallest rectangle around all pixels of this colour; empty if there is none.
  Rect extent_of(Colour colour) const;

 private:
  int header_word(std::size_t index) const;

  std::string xwd_;
};

class Desktop {
 public:
  Desktop();
  ~Desktop();

  // snakepit-gui, on this display and with this desktop's profile.
  Process open(const Arguments& arguments) const;
  void xdotool(const Arguments& arguments) const;
  Picture picture() const { return Picture(contents_of(home_ / "Xvfb_screen0")); }
  const Scratch& home() const { return home_; }

 private:
  Scratch home_;
  Process server_;
  std::string display_;
};

}  // namespace snakepit::client::gui
