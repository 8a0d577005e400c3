// The label over a head: name, health and, for your own snake, the start marker.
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

void paint_label(Canvas& canvas, const Viewport& viewport, const View& view, const Label& label);

void paint_health(Canvas& canvas, Rect bar, int health);

}  // namespace snakepit::client::gui
