// The sidebar: how the snake in focus is doing, the standings, and who died of what.
#pragma once

#include "client/terminal/looks.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::tui {

// Only the standings.
void draw_players(Canvas& canvas, const Scene& scene, Rect space, Theme theme);

void draw_scores(Canvas& canvas, const Scene& scene, Rect sidebar, Theme theme);

}  // namespace snakepit::client::tui
