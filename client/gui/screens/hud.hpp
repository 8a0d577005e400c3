// The heads-up display around and over the board.
#pragma once

#include "client/gui/screens/painter.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::gui {

// In points.
Rect board_space(const Painter& painter);

// The top bar, and the side bar with your score, the standings and who died of what.
void paint_hud(const Painter& painter, const Scene& scene, Look look);

// Under the board; `played` runs from 0 to 1.
void paint_replay_bar(const Painter& painter, float played);

// The board's frame, and the point that a banner must not cover, in points.
struct BoardPlace {
  Rect frame;
  std::optional<Vec> spot;
};

// A banner fades in with its age.
void paint_banner(const Painter& painter, const Scene& scene, const BoardPlace& place, Look look,
                  Elapsed age);
void paint_alert(const Painter& painter, const Banner& alert, const BoardPlace& place);

}  // namespace snakepit::client::gui
