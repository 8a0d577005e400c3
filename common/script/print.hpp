// A script's print, which shows a table by its contents, and text for values that hides their addresses.
#pragma once

struct lua_State;

namespace snakepit::script {

int print_to_sandbox(lua_State* lua);

// Replaces a table, function or coroutine that has no __tostring with text such as "table: #7".
void hide_address(lua_State* lua, int index);

}  // namespace snakepit::script
