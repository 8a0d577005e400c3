// The board as the table that a script's move function gets.
#pragma once

#include "common/view/view.hpp"

struct lua_State;

namespace snakepit::client::bot {

// The table's functions read the view of the latest call, so that must last while the script runs.
void push_board(lua_State* lua, const View& view, SeatId seat);

// A direction's name in any letter case.
std::optional<Direction> direction_at(lua_State* lua, int index);

}  // namespace snakepit::client::bot
