// Lua orders a table's keys by hashes of the time and of addresses, and picks a sort's pivots by the clock.
// These stand in for next, pairs and table.sort, and give the same order in every run.
#pragma once

struct lua_State;

namespace snakepit::script {

// Keys come as rising numbers, strings in byte order, false, true, then the rest in the order they were made.
int ordered_next(lua_State* lua);
int ordered_pairs(lua_State* lua);
// The same, whatever the table's __pairs.
int ordered_raw_pairs(lua_State* lua);

int stable_table_sort(lua_State* lua);

}  // namespace snakepit::script
