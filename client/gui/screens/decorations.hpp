// Decorative snakes.
#pragma once

#include "client/gui/screens/painter.hpp"

namespace snakepit::client::gui {

// Large, faint snakes behind the menus.
void paint_backdrop(const Painter& painter);

// The game's name over a snake, in a space of this size.
constexpr Vec kLogoSize{400, 150};
void paint_logo(const Painter& painter, Vec centre);

// An icon of a seat's snake, `span` cells of `cell` points long.
void paint_swatch(const Painter& painter, Vec head, SnakeStyle style, bool own, float cell = 14,
                  float span = 2.1F);

}  // namespace snakepit::client::gui
