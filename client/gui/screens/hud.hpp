// What stands around and over the board.
#pragma once

#include "client/gui/screens/sheet.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::gui {

// In points.
Rect board_space(const Sheet& sheet);

// The top bar, and the side bar with your score, the standings and who died of what.
void paint_hud(const Sheet& sheet, const Scene& scene, Look look);

// Under the board; `played` runs from 0 to 1.
void paint_replay_bar(const Sheet& sheet, float played);

// Where the board is, and the place on it to leave in sight, in points.
struct BoardPlace {
  Rect frame;
  std::optional<Vec> spot;
};

// A banner fades in with its age.
void paint_banner(const Sheet& sheet, const Scene& scene, const BoardPlace& place, Look look, Elapsed age);
void paint_alert(const Sheet& sheet, const Banner& alert, const BoardPlace& place);

}  // namespace snakepit::client::gui
