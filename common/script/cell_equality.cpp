#include "common/script/cell_equality.hpp"

#include <fmt/format.h>

#include <lua.hpp>

#include "common/base/crypto.hpp"
#include "common/script/sandbox.hpp"

namespace snakepit::script {
namespace {

constexpr char kMetatableKey = 0;  // Its address is the key in Lua's registry.
constexpr int kInstructionsToMark = 2;
// Each missing key costs one, and so does each key that is compared with a missing cell.
constexpr lua_Integer kKeysChecked = 20'000;

// A list cannot become a cell, so only a constructor that is empty or starts with a key needs the metatable.
bool may_become_cell(const Tokens& tokens, int brace) {
  return tokens[brace + 1] == "}" || tokens[brace + 1] == "[" || tokens[brace + 2] == "=";
}

// As in f{...}.
bool is_call_argument(const Tokens& tokens, int brace) {
  const Token before = tokens[brace - 1];
  return before.is_name() || before.kind == Token::Kind::String || is_among(before.text, ") ] }");
}

bool same_number_in_both(lua_State* lua, int one, int other, const char* key) {
  lua_pushstring(lua, key);
  lua_pushvalue(lua, -1);
  if (lua_rawget(lua, one) != LUA_TNUMBER) return false;
  lua_insert(lua, -2);
  lua_rawget(lua, other);
  return lua_rawequal(lua, -1, -2) != 0;
}

bool has_only_cell_fields(lua_State* lua, int table) {
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || !is_among(lua_tostring(lua, -2), "x y kind group exits"))
      return false;
  }
  return true;
}

// Two tables that both have fields of the script's own, such as the nodes of a search, stay distinct.
bool are_equal_cells(lua_State* lua, int one, int other) {
  const int top = lua_gettop(lua);
  const bool equal = same_number_in_both(lua, one, other, "x") && same_number_in_both(lua, one, other, "y") &&
                     (has_only_cell_fields(lua, one) || has_only_cell_fields(lua, other));
  lua_settop(lua, top);
  return equal;
}

int equal_as_cells(lua_State* lua) {
  // Lua asks the left operand first, but a script's own __eq on the right one must still decide.
  if (luaL_getmetafield(lua, 2, "__eq") != LUA_TNIL && lua_tocfunction(lua, -1) != equal_as_cells) {
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
  }
  lua_pushboolean(lua, are_equal_cells(lua, 1, 2) ? 1 : 0);
  return 1;
}

// As __index, it notices a seen[cell] that is nil though an equal cell is a key. It slows every read of a
// missing key, so it removes itself after kKeysChecked. Its upvalue is how many are left.
int check_missing_key(lua_State* lua) {
  constexpr int kTable = 1;
  constexpr int kMissingKey = 2;
  constexpr int kHeldKey = 3;
  lua_Integer left = lua_tointeger(lua, lua_upvalueindex(1)) - 1;
  if (lua_istable(lua, kMissingKey)) {
    for (lua_pushnil(lua); lua_next(lua, kTable) != 0; lua_pop(lua, 1), --left) {
      if (!lua_istable(lua, kHeldKey) || !are_equal_cells(lua, kMissingKey, kHeldKey)) continue;
      Sandbox::of(lua).note_missed_cell(lua);
      left = 0;
      break;
    }
  }
  lua_pushinteger(lua, left);
  lua_replace(lua, lua_upvalueindex(1));
  if (left > 0) return 0;
  push_cell_metatable(lua);
  lua_pushnil(lua);
  lua_setfield(lua, -2, "__index");
  return 0;
}

int mark_table(lua_State* lua) {
  Sandbox::of(lua).refund(kInstructionsToMark);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_setmetatable(lua, 1);
  return 1;
}

}  // namespace

std::string with_marked_tables(std::string_view code, const Tokens& tokens) {
  // No script can contain its own hash, so none can call the marker itself.
  const std::string marker = "_" + to_hex(digest(code)).substr(0, 24);
  std::string marked = fmt::format("local {} = ... return function(...) ", marker);
  std::size_t copied = 0;
  const auto insert = [&](std::string_view::iterator place, std::string_view text) {
    const auto offset = static_cast<std::size_t>(place - code.begin());
    marked.append(code.substr(copied, offset - copied)).append(text);
    copied = offset;
  };
  std::vector<int> open_braces;
  for (int index = 0; index < tokens.size(); ++index) {
    const Token token = tokens[index];
    if (token == "{") {
      open_braces.push_back(index);
      if (!may_become_cell(tokens, index)) continue;
      insert(token.text.begin(), is_call_argument(tokens, index) ? "(" : " ");
      marked += marker;
    } else if (token == "}" && !open_braces.empty()) {
      const int brace = open_braces.back();
      open_braces.pop_back();
      if (!may_become_cell(tokens, brace)) continue;
      // After a constructor, "(" starts a new statement. After the marker's call, it would be another call.
      insert(token.text.end(), is_call_argument(tokens, brace) ? ")" : tokens[index + 1] == "(" ? ";" : "");
    }
  }
  return marked.append(code.substr(copied)).append("\nend");
}

void create_cell_metatable(lua_State* lua) {
  lua_createtable(lua, 0, 2);
  lua_pushcfunction(lua, equal_as_cells);
  lua_setfield(lua, -2, "__eq");
  lua_pushinteger(lua, kKeysChecked);
  lua_pushcclosure(lua, check_missing_key, 1);
  lua_setfield(lua, -2, "__index");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kMetatableKey);
}

void push_cell_metatable(lua_State* lua) { lua_rawgetp(lua, LUA_REGISTRYINDEX, &kMetatableKey); }

void push_table_marker(lua_State* lua) {
  push_cell_metatable(lua);
  lua_pushcclosure(lua, mark_table, 1);
}

}  // namespace snakepit::script
