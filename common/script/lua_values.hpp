// Cells, directions and fields, to and from Lua's stack.
#pragma once

#include <algorithm>
#include <lua.hpp>

#include "common/grid/kinds.hpp"
#include "common/script/cell_equality.hpp"

namespace snakepit::script {

inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

// These set a field of the table on top.
inline void set_number(lua_State* lua, const char* key, lua_Integer value) {
  lua_pushinteger(lua, value);
  lua_setfield(lua, -2, key);
}

inline void set_text(lua_State* lua, const char* key, std::string_view value) {
  push_text(lua, value);
  lua_setfield(lua, -2, key);
}

// Pops a value and appends it to the list below it.
inline void append_top(lua_State* lua) {
  lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
}

inline void push_cell(lua_State* lua, Cell cell, int other_fields = 0) {
  lua_createtable(lua, 0, 2 + other_fields);
  set_number(lua, "x", cell.x);
  set_number(lua, "y", cell.y);
  push_cell_metatable(lua);
  lua_setmetatable(lua, -2);
}

// The index must be positive.
inline std::optional<Cell> cell_at(lua_State* lua, int index) {
  constexpr lua_Integer kFarthest = 1 << 29;
  if (!lua_istable(lua, index)) return std::nullopt;
  lua_getfield(lua, index, "x");
  lua_getfield(lua, index, "y");
  int has_x = 0;
  int has_y = 0;
  const lua_Integer x = std::clamp(lua_tointegerx(lua, -2, &has_x), -kFarthest, kFarthest - 1);
  const lua_Integer y = std::clamp(lua_tointegerx(lua, -1, &has_y), -kFarthest, kFarthest - 1);
  lua_pop(lua, 2);
  if (has_x == 0 || has_y == 0) return std::nullopt;
  return Cell{static_cast<int>(x), static_cast<int>(y)};
}

// A direction's name in any letter case.
inline std::optional<Direction> direction_at(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TSTRING) return std::nullopt;
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  // Scripts call this in their innermost loops, where name_of() and strncasecmp() would show.
  constexpr std::array<std::string_view, 4> kNames{"up", "right", "down", "left"};
  const auto same_letter = [](char lower, char given) { return lower == (given | ' '); };
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (std::equal(kNames[i].begin(), kNames[i].end(), text, text + size, same_letter)) return kDirections[i];
  }
  return std::nullopt;
}

}  // namespace snakepit::script
