#include "common/script/ordering.hpp"

#include <algorithm>
#include <lua.hpp>
#include <span>
#include <tuple>

#include "common/script/sandbox.hpp"

namespace snakepit::script {
namespace {

enum class KeyKind { Number, Text, Boolean, Object };

struct TableKey {
  KeyKind kind = KeyKind::Number;
  lua_Number number = 0;
  lua_Integer exact = 0;  // Tells apart what `number` cannot.
  std::string_view text;
  lua_Integer slot = 0;  // Where pairs keeps the key itself.

  bool operator<(const TableKey& other) const {
    return std::tie(kind, number, exact, text) < std::tie(other.kind, other.number, other.exact, other.text);
  }
};

TableKey key_at(lua_State* lua, int index) {
  std::size_t size = 0;
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER: return {KeyKind::Number, lua_tonumber(lua, index), lua_tointeger(lua, index)};
    case LUA_TBOOLEAN: return {KeyKind::Boolean, 0, lua_toboolean(lua, index)};
    case LUA_TSTRING: {
      const char* text = lua_tolstring(lua, index, &size);
      return {KeyKind::Text, 0, 0, {text, size}};
    }
    default:
      return {KeyKind::Object, static_cast<lua_Number>(Sandbox::serial_of(lua, index)),
              reinterpret_cast<lua_Integer>(lua_topointer(lua, index))};
  }
}

// Calls `visit` with each key of the first argument on top of the stack.
template <typename Visit>
void each_key(lua_State* lua, Visit visit) {
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    visit();
  }
}

// Upvalues: the table, its keys by slot, their TableKeys in order, and how many have been given out.
int next_pair(lua_State* lua) {
  const std::span keys(static_cast<const TableKey*>(lua_touserdata(lua, lua_upvalueindex(3))),
                       lua_rawlen(lua, lua_upvalueindex(3)) / sizeof(TableKey));
  for (lua_Integer given = lua_tointeger(lua, lua_upvalueindex(4)); given < std::ssize(keys);) {
    lua_rawgeti(lua, lua_upvalueindex(2), keys[given++].slot);
    lua_pushinteger(lua, given);
    lua_replace(lua, lua_upvalueindex(4));
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(lua, 2);  // The loop has removed this entry.
  }
  lua_pushnil(lua);
  return 1;
}

// The stack of stable_table_sort.
constexpr int kSorted = 1;
constexpr int kComparison = 2;
constexpr int kSpare = 3;

bool top_goes_first(lua_State* lua) {
  if (lua_isnil(lua, kComparison)) return lua_compare(lua, -1, -2, LUA_OPLT) != 0;
  lua_pushvalue(lua, kComparison);
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -4);
  lua_call(lua, 2, 1);
  const bool first = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return first;
}

void merge_sort(lua_State* lua, lua_Integer begin, lua_Integer end) {
  if (end - begin < 2) return;
  const lua_Integer half = (end - begin) / 2;
  merge_sort(lua, begin, begin + half);
  merge_sort(lua, begin + half, end);
  Sandbox::of(lua).charge(lua, end - begin);
  for (lua_Integer i = 0; i < half; ++i) {
    lua_geti(lua, kSorted, begin + i);
    lua_rawseti(lua, kSpare, i + 1);
  }
  for (lua_Integer left = 1, right = begin + half, out = begin; left <= half; ++out) {
    lua_rawgeti(lua, kSpare, left);
    if (right < end) lua_geti(lua, kSorted, right);
    const bool take_right = right < end && top_goes_first(lua);
    if (!take_right) lua_settop(lua, kSpare + 1);
    lua_seti(lua, kSorted, out);
    lua_settop(lua, kSpare);
    ++(take_right ? right : left);
  }
}

}  // namespace

int ordered_next(lua_State* lua) {
  constexpr int kFound = 3;
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_pushnil(lua);
  Sandbox::of(lua).note_line(lua);
  const bool from_start = lua_isnil(lua, 2);
  const TableKey after = from_start ? TableKey{} : key_at(lua, 2);
  TableKey least;
  std::int64_t scanned = 0;
  each_key(lua, [&] {
    ++scanned;
    const TableKey key = key_at(lua, -1);
    if ((!from_start && !(after < key)) || (!lua_isnil(lua, kFound) && least < key)) return;
    least = key;
    lua_copy(lua, -1, kFound);
  });
  Sandbox::of(lua).charge(lua, scanned / 2);
  if (lua_isnil(lua, kFound)) return 1;
  lua_pushvalue(lua, kFound);
  lua_rawget(lua, 1);
  return 2;
}

int ordered_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_insert(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  return ordered_raw_pairs(lua);
}

int ordered_raw_pairs(lua_State* lua) {
  constexpr int kKeys = 2;
  lua_settop(lua, 1);
  lua_newtable(lua);
  lua_Integer count = 0;
  each_key(lua, [&] {
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, kKeys, ++count);
  });
  Sandbox::of(lua).charge(lua, count);
  auto* keys = static_cast<TableKey*>(lua_newuserdatauv(lua, count * sizeof(TableKey), 0));
  for (lua_Integer slot = 1; slot <= count; ++slot) {
    lua_rawgeti(lua, kKeys, slot);
    std::construct_at(keys + slot - 1, key_at(lua, -1))->slot = slot;
    lua_pop(lua, 1);
  }
  if (!std::is_sorted(keys, keys + count)) std::sort(keys, keys + count);
  lua_pushinteger(lua, 0);
  lua_pushvalue(lua, 1);
  lua_insert(lua, 1);
  lua_pushcclosure(lua, next_pair, 4);
  lua_insert(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int stable_table_sort(lua_State* lua) {
  luaL_checktype(lua, kSorted, LUA_TTABLE);
  if (!lua_isnoneornil(lua, kComparison)) luaL_checktype(lua, kComparison, LUA_TFUNCTION);
  const lua_Integer count = luaL_len(lua, kSorted);
  luaL_argcheck(lua, count < INT_MAX, kSorted, "array too big");
  lua_settop(lua, kComparison);
  lua_newtable(lua);
  merge_sort(lua, 1, std::max<lua_Integer>(count, 0) + 1);
  return 0;
}

}  // namespace snakepit::script
