// One whole frame of whatever screen an App is on.
#pragma once

#include "client/core/app.hpp"
#include "client/terminal/draw_board.hpp"

namespace snakepit {

void draw_app(Canvas& canvas, const App& app, Camera& camera, Theme theme, Time now);

}  // namespace snakepit
