#include "common/script/print.hpp"

#include <algorithm>
#include <cctype>
#include <lua.hpp>

#include "common/script/ordering.hpp"
#include "common/script/sandbox.hpp"

namespace snakepit::script {
namespace {

constexpr int kDeepestPrintedTable = 6;

// The tables that are being printed, innermost first.
struct Enclosing {
  const void* table;
  const Enclosing* outer;
  int depth;

  bool includes(const void* other) const {
    return table == other || (outer != nullptr && outer->includes(other));
  }
};

bool has_tostring(lua_State* lua, int index) {
  if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) return false;
  lua_pop(lua, 1);
  return true;
}

std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

bool is_identifier(std::string_view text) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && (text[0] < '0' || text[0] > '9') && std::all_of(text.begin(), text.end(), is_word);
}

void print_value(lua_State* lua, int index, const Enclosing* within);

// As a table constructor would have it: {"a", "b", x = 1, [7] = true}.
void print_entries(lua_State* lua, int index, const Enclosing& within) {
  Sandbox& sandbox = Sandbox::of(lua);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  const int next = lua_gettop(lua) + 1;
  const int key = next + 2;
  lua_pushcfunction(lua, ordered_pairs);
  lua_pushvalue(lua, index);
  lua_call(lua, 1, 3);
  for (lua_Integer count = 1; !sandbox.output_was_cut(); ++count) {
    for (int argument = next; argument <= key; ++argument) lua_pushvalue(lua, argument);
    lua_call(lua, 2, 2);
    if (lua_isnil(lua, -2)) break;
    lua_copy(lua, -2, key);
    if (count > 1) sandbox.write(", ");
    if (lua_type(lua, key) == LUA_TSTRING && is_identifier(text_at(lua, key))) {
      sandbox.write(text_at(lua, key));
      sandbox.write(" = ");
    } else if (lua_isinteger(lua, key) == 0 || lua_tointeger(lua, key) != count) {
      sandbox.write("[");
      print_value(lua, key, &within);
      sandbox.write("] = ");
    }
    print_value(lua, key + 2, &within);
    lua_settop(lua, key);
  }
  lua_settop(lua, next - 1);
}

void print_value(lua_State* lua, int index, const Enclosing* within) {
  Sandbox& sandbox = Sandbox::of(lua);
  if (lua_istable(lua, index) && !has_tostring(lua, index)) {
    const Enclosing table{lua_topointer(lua, index), within, within != nullptr ? within->depth + 1 : 1};
    if (table.depth > kDeepestPrintedTable || (within != nullptr && within->includes(table.table))) {
      return sandbox.write("{...}");
    }
    sandbox.write("{");
    if (!sandbox.output_was_cut()) print_entries(lua, index, table);
    return sandbox.write("}");
  }
  const std::string_view quote = within != nullptr && lua_type(lua, index) == LUA_TSTRING ? "\"" : "";
  lua_pushvalue(lua, index);
  hide_address(lua, lua_gettop(lua));
  luaL_tolstring(lua, lua_gettop(lua), nullptr);
  for (const std::string_view part : {quote, text_at(lua, -1), quote}) sandbox.write(part);
  lua_pop(lua, 2);
}

}  // namespace

int print_to_sandbox(lua_State* lua) {
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    if (index > 1) Sandbox::of(lua).write(" ");
    print_value(lua, index, nullptr);
  }
  Sandbox::of(lua).write("\n");
  return 0;
}

void hide_address(lua_State* lua, int index) {
  const bool has_address = lua_istable(lua, index) || lua_isfunction(lua, index) || lua_isthread(lua, index);
  if (!has_address || has_tostring(lua, index)) return;
  lua_pushfstring(lua, "%s: #%I", luaL_typename(lua, index), lua_Integer{Sandbox::serial_of(lua, index)});
  lua_replace(lua, index);
}

}  // namespace snakepit::script
