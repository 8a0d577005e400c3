// A Position as the table that a script reads.
#pragma once

#include "common/script/position.hpp"

struct lua_State;

namespace snakepit::script {

// Pushes a table with every field filled in. The position must outlive the script.
void push_board(lua_State* lua, Position& position);

// The names of its fields and functions, with spaces between.
std::string board_field_names();

// Pushes a table for the userdata on top, which points to a Position. Its fields are made when first read.
void wrap_in_lazy_board(lua_State* lua);

}  // namespace snakepit::script
