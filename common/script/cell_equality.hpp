// Makes == true of two cells with the same x and y, whoever built them.
//
// Lua compares tables by identity unless one has an __eq metamethod, and has no metatable for all tables. So
// the board's cells get a metatable, and the script's source is rewritten to give it to the tables that it
// builds. The script cannot see that metatable, and is not charged for setting it.
//
// Equal cells remain different keys, since correct scripts rely on that. A read that misses one is noted.
#pragma once

#include <string>

#include "common/script/tokens.hpp"

struct lua_State;

namespace snakepit::script {

// Source for a chunk that takes the function of push_table_marker(), and returns the script's top level as a
// function. `code` must compile, and its lines keep their numbers.
std::string with_marked_tables(std::string_view code, const Tokens& tokens);

// Call it once, before the rest.
void create_cell_metatable(lua_State* lua);
void push_cell_metatable(lua_State* lua);
void push_table_marker(lua_State* lua);

}  // namespace snakepit::script
