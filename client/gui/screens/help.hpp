#pragma once

#include "client/gui/screens/painter.hpp"

namespace snakepit::client::gui {

// The keys of a game or of a replay, and the legend of the board.
void paint_help(const Painter& painter, std::vector<KeyHint> keys);

}  // namespace snakepit::client::gui
