// The sidebar: how the snake in focus is doing, the standings, and who died of what.
#pragma once

#include "client/core/scene.hpp"
#include "client/terminal/looks.hpp"

namespace snakepit {

void draw_scores(Canvas& canvas, const Scene& scene, Rect sidebar, Theme theme);

}  // namespace snakepit
