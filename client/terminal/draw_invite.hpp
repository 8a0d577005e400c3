// A room's link and its QR code.
#pragma once

#include "client/terminal/looks.hpp"

namespace snakepit::client::tui {

// Draws the link at the bottom of `space`, on as many lines as it needs. Returns the space above it.
Rect draw_link(Canvas& canvas, const std::string& link, Rect space);

// Empty if there is no link, or the terminal has no block characters.
Rect qr_code_size(const std::string& link, Theme theme);

// Draws the code at the left of `space`, and returns the space to its right. Draws nothing and returns
// nothing if that would leave under `spare_columns`, or if the terminal has no block characters.
std::optional<Rect> draw_qr_code(Canvas& canvas, const std::string& link, Rect space, int spare_columns,
                                 Theme theme);

}  // namespace snakepit::client::tui
