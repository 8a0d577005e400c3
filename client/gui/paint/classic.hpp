// The classic look: flat squares on a grid, a tick at a time.
#pragma once

#include "client/gui/motion/camera.hpp"
#include "client/gui/paint/canvas.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::gui {

constexpr float kClassicCell = 24;

void paint_classic(Canvas& canvas, const Viewport& viewport, const View& view, SeatSet own);

}  // namespace snakepit::client::gui
