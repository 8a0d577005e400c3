// The screen of a game or a replay: the header, the board, the scoreboard and any banner.
#pragma once

#include "client/terminal/draw_board.hpp"

namespace snakepit::client::tui {

// It leaves the last row for the hints.
void draw_game(Canvas& canvas, const Scene& scene, Camera& camera, Theme theme, bool flash);

// Clears `box` and frames it.
void draw_box(Canvas& canvas, Rect box, Colour colour, Theme theme);

}  // namespace snakepit::client::tui
