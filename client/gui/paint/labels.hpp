// What hovers over a head: its name, its health, and for your own the place where you will start.
#pragma once

#include "client/gui/motion/camera.hpp"
#include "client/gui/paint/canvas.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::gui {

struct Label {
  const MemberView& member;
  Vec head;  // Pixels.
  bool own = false;
  float scale = 1;
  Elapsed clock{};
};

void paint_label(Canvas& canvas, const Lens& lens, const View& view, const Label& label);

void paint_health(Canvas& canvas, Rect bar, int health);

}  // namespace snakepit::client::gui
