// Earlier runs of the daily course, as faint strings of beads under the snakes.
#pragma once

#include <span>

#include "client/gui/motion/camera.hpp"
#include "client/gui/paint/canvas.hpp"
#include "client/replay/ghost.hpp"

namespace snakepit::client::gui {

void paint_ghosts(Canvas& canvas, const Viewport& viewport, std::span<const Ghost> ghosts, double ticks_left,
                  float scale);

}  // namespace snakepit::client::gui
