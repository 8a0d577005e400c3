// Items and ground. Each kind has a shape of its own, so none is told by colour alone.
#pragma once

#include "client/gui/motion/camera.hpp"
#include "client/gui/paint/canvas.hpp"
#include "client/gui/paint/palette.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::gui {

Colour colour_of(Item item);

// `size` is the side of its cell; `phase` animates it, a turn a second.
void paint_item(Canvas& canvas, Item item, Vec centre, float size, float phase);

// All that is not open ground, within the viewport.
void paint_terrain(Canvas& canvas, const Viewport& viewport, const View& view, Look look);

// One cell of it, for the legend.
void paint_ground_sample(Canvas& canvas, Ground ground, Rect cell);

}  // namespace snakepit::client::gui
