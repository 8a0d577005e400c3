#pragma once

#include "client/gui/motion/camera.hpp"
#include "client/gui/paint/canvas.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::gui {

// For a board that does not fit the frame: a small map of its walls, items and heads, in a corner away from
// you.
void paint_minimap(Canvas& canvas, const Viewport& viewport, const View& view, std::optional<SeatId> own,
                   float scale);

}  // namespace snakepit::client::gui
