// The standard library as a script sees it: nothing that reaches outside, and nothing that differs between
// runs.
#pragma once

#include <cstdint>

struct lua_State;

namespace snakepit::script {

void open_library(lua_State* lua, std::uint64_t seed);

}  // namespace snakepit::script
