// One whole frame of whatever screen an App is on.
#pragma once

#include "client/terminal/draw_board.hpp"
#include "client/ui/app.hpp"

namespace snakepit::client::tui {

// Then draw_app() shows only a message.
bool too_small(const Canvas& canvas);

void draw_app(Canvas& canvas, const App& app, Camera& camera, Theme theme, Time now);

}  // namespace snakepit::client::tui
