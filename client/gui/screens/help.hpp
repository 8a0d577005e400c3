#pragma once

#include "client/gui/screens/sheet.hpp"

namespace snakepit::client::gui {

// The keys of a game or of a replay, and the legend of the board.
void paint_help(const Sheet& sheet, bool replay);

}  // namespace snakepit::client::gui
