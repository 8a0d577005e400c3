// The heads-up display around and over the board.
#pragma once

#include "client/gui/screens/painter.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::gui {

// In points. The side bar is wider when it shows bots' output.
Rect board_space(const Painter& painter, bool bot_output = false);

void paint_top_bar(const Painter& painter, const Scene& scene);

// The top bar, and the side bar with your score, the standings and who died of what.
void paint_hud(const Painter& painter, const Scene& scene, Look look);

// Under the board; `played` runs from 0 to 1.
void paint_replay_bar(const Painter& painter, Rect space, float played);

// The board's frame, and the point that a banner must not cover, in points.
struct BoardPlace {
  Rect frame;
  std::optional<Vec> spot;
  std::vector<Rect> snakes;  // During a countdown, each cell that a snake is on.
};

// A banner fades in with its age.
void paint_banner(const Painter& painter, const Scene& scene, const BoardPlace& place, Look look,
                  Elapsed age);
bool counts_down(const Banner& alert);
// A countdown's words take the place of the hints, and its large digit goes where no snake is, if anywhere.
// `digit_place` keeps the digit from moving between frames for as long as its place stays free.
void paint_alert(const Painter& painter, const Banner& alert, const BoardPlace& place,
                 std::size_t& digit_place);

}  // namespace snakepit::client::gui
