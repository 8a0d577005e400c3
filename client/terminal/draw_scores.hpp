// The sidebar: how the snake in focus is doing, the standings, who died of what, and what bots printed.
#pragma once

#include "client/terminal/looks.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::tui {

void draw_scores(Canvas& canvas, const Scene& scene, Rect sidebar, Theme theme);

}  // namespace snakepit::client::tui
