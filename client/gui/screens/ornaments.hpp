// Snakes that are only for show.
#pragma once

#include "client/gui/screens/sheet.hpp"

namespace snakepit::client::gui {

// Faint giants that glide behind the menus.
void paint_backdrop(const Sheet& sheet);

// The game's name over a snake, in a space of this size.
constexpr Vec kLogoSize{400, 150};
void paint_logo(const Sheet& sheet, Vec centre);

// A small likeness of a seat's snake, about 34 points long.
void paint_swatch(const Sheet& sheet, Vec head, Dress dress, bool own);

}  // namespace snakepit::client::gui
