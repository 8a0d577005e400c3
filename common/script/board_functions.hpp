// The functions in a board's table: step, blocked, distance, flood, path, territory and simulate.
#pragma once

#include <span>

#include "common/script/position.hpp"

struct lua_State;

namespace snakepit::script {

// Each takes one upvalue: a userdata that holds a pointer to its Position.
struct BoardFunction {
  const char* name;
  int (*function)(lua_State*);
};
std::span<const BoardFunction> board_functions();

Position& position_at(lua_State* lua, int index);

}  // namespace snakepit::script
