#include "common/script/library.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <lua.hpp>

#include "common/script/cell_equality.hpp"
#include "common/script/ordering.hpp"
#include "common/script/print.hpp"
#include "common/script/sandbox.hpp"

namespace snakepit::script {
namespace {

// The upvalues of a replacement are that of the function it replaces, if any, and then that function.
int call_original(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(2))(lua); }

// A library function that has a loop of its own is charged for it before it starts.
constexpr double kElementsInAnInstruction = 8;
constexpr double kRepeatsInAnInstruction = 16;

int charge_and_call(lua_State* lua, double instructions) {
  Sandbox::of(lua).note_line(lua);
  Sandbox::of(lua).charge(lua, 1 + static_cast<std::int64_t>(std::clamp(instructions, 0.0, 1e15)));
  return call_original(lua);
}

// For functions that can take long or nest deeply with no instruction run.
int watched(lua_State* lua) { return charge_and_call(lua, 0); }

double number_or(lua_State* lua, int index, double otherwise) {
  return lua_isnumber(lua, index) != 0 ? static_cast<double>(lua_tointeger(lua, index)) : otherwise;
}

double length_of_list(lua_State* lua) { return static_cast<double>(lua_rawlen(lua, 1)); }

// For table.concat, move and unpack, which take a range in arguments `kFirst` and `kFirst + 1`.
template <int kFirst>
int charged_for_range(lua_State* lua) {
  const double count = number_or(lua, kFirst + 1, length_of_list(lua)) - number_or(lua, kFirst, 1);
  return charge_and_call(lua, count / kElementsInAnInstruction);
}

// For table.insert and remove, which shift elements if they have `kArguments`, and so a position.
template <int kArguments>
int charged_for_shift(lua_State* lua) {
  const double shifted = lua_gettop(lua) == kArguments ? length_of_list(lua) - number_or(lua, 2, 1) : 0;
  if (shifted < kElementsInAnInstruction) return call_original(lua);
  return charge_and_call(lua, std::min(shifted, length_of_list(lua)) / kElementsInAnInstruction);
}

// Too many repeats of any text fail at once, for lack of memory. Those of no text would all be made.
int charged_rep(lua_State* lua) {
  const bool empty = lua_type(lua, 1) == LUA_TSTRING && lua_rawlen(lua, 1) == 0;
  const double count = number_or(lua, 2, 0);
  return charge_and_call(lua, empty || count < kScriptMemoryBytes ? count / kRepeatsInAnInstruction : 0);
}

int tostring_without_address(lua_State* lua) {
  hide_address(lua, 1);
  return call_original(lua);
}

int format_without_addresses(lua_State* lua) {
  for (int index = 2; index <= lua_gettop(lua); ++index) hide_address(lua, index);
  return call_original(lua);
}

// Lua does not verify bytecode.
int load_text_only(lua_State* lua) {
  constexpr int kMode = 3;
  if (lua_gettop(lua) < kMode) lua_settop(lua, kMode);
  lua_pushliteral(lua, "t");
  lua_replace(lua, kMode);
  return watched(lua);
}

int setmetatable_without_gc(lua_State* lua) {
  // Finalizers run with the instruction count off, and at moments that differ between runs.
  if (lua_istable(lua, 2)) {
    lua_pushliteral(lua, "__gc");
    luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "a script cannot use __gc");
    lua_pop(lua, 1);
  }
  // To a script, the cells' metatable is no metatable.
  if (lua_isnil(lua, 2)) {
    push_cell_metatable(lua);
    lua_replace(lua, 2);
  }
  return call_original(lua);
}

int getmetatable_except_of_cells(lua_State* lua) {
  call_original(lua);
  push_cell_metatable(lua);
  if (lua_rawequal(lua, -1, -2) == 0) {
    lua_pop(lua, 1);
  } else {
    lua_pushnil(lua);
  }
  return 1;
}

// With no argument, Lua would seed from the clock. Some of its releases refuse a fraction, as from os.clock.
int randomseed_without_clock(lua_State* lua) {
  if (lua_isnone(lua, 1)) return 0;
  int whole = 0;
  lua_tointegerx(lua, 1, &whole);
  if (whole == 0) {
    lua_pushinteger(lua, std::bit_cast<lua_Integer>(luaL_checknumber(lua, 1)));
    lua_replace(lua, 1);
  }
  return call_original(lua);
}

// For coroutine.create, and for wrap, whose function has the coroutine as its upvalue.
int counted_coroutine(lua_State* lua) {
  call_original(lua);
  const int made = lua_gettop(lua);
  if (!lua_isthread(lua, made)) lua_getupvalue(lua, made, 1);
  Sandbox::of(lua).count_coroutine(lua, lua_tothread(lua, -1));
  lua_settop(lua, made);
  return 1;
}

// The upvalue is the time at the start. A turn takes a second, so seeding on each turn gives new numbers.
int time_in_turns(lua_State* lua) {
  lua_pushinteger(lua, lua_tointeger(lua, lua_upvalueindex(1)) + Sandbox::of(lua).runs());
  return 1;
}

// A turn's instructions take a second.
int clock_in_instructions(lua_State* lua) {
  lua_pushnumber(lua, static_cast<lua_Number>(Sandbox::of(lua).instructions_used()) / kScriptInstructions);
  return 1;
}

void open_repeatable_os(lua_State* lua, std::uint64_t seed) {
  constexpr lua_Integer kBillion = 1'000'000'000;
  lua_createtable(lua, 0, 2);
  lua_pushinteger(lua, kBillion + static_cast<lua_Integer>(seed % std::uint64_t{kBillion}));
  lua_pushcclosure(lua, time_in_turns, 1);
  lua_setfield(lua, -2, "time");
  lua_pushcfunction(lua, clock_in_instructions);
  lua_setfield(lua, -2, "clock");
  lua_setglobal(lua, LUA_OSLIBNAME);
}

constexpr std::array<luaL_Reg, 6> kLibraries{{{LUA_GNAME, luaopen_base},
                                              {LUA_COLIBNAME, luaopen_coroutine},
                                              {LUA_MATHLIBNAME, luaopen_math},
                                              {LUA_STRLIBNAME, luaopen_string},
                                              {LUA_TABLIBNAME, luaopen_table},
                                              {LUA_UTF8LIBNAME, luaopen_utf8}}};

struct Replacement {
  const char* library;
  const char* name;
  lua_CFunction function;  // None removes it.
};

constexpr auto kReplacements = std::to_array<Replacement>({
    {LUA_GNAME, "collectgarbage", nullptr},
    {LUA_GNAME, "dofile", nullptr},
    {LUA_GNAME, "getmetatable", getmetatable_except_of_cells},
    {LUA_GNAME, "loadfile", nullptr},
    {LUA_GNAME, "load", load_text_only},
    {LUA_GNAME, "next", ordered_next},
    {LUA_GNAME, "pairs", ordered_pairs},
    {LUA_GNAME, "print", print_to_sandbox},
    {LUA_GNAME, "setmetatable", setmetatable_without_gc},
    {LUA_GNAME, "tostring", tostring_without_address},
    {LUA_COLIBNAME, "close", watched},
    {LUA_COLIBNAME, "create", counted_coroutine},
    {LUA_COLIBNAME, "wrap", counted_coroutine},
    {LUA_MATHLIBNAME, "randomseed", randomseed_without_clock},
    {LUA_STRLIBNAME, "dump", nullptr},
    {LUA_STRLIBNAME, "find", watched},
    {LUA_STRLIBNAME, "format", format_without_addresses},
    {LUA_STRLIBNAME, "gmatch", watched},
    {LUA_STRLIBNAME, "gsub", watched},
    {LUA_STRLIBNAME, "match", watched},
    {LUA_STRLIBNAME, "rep", charged_rep},
    {LUA_TABLIBNAME, "concat", charged_for_range<3>},
    {LUA_TABLIBNAME, "insert", charged_for_shift<3>},
    {LUA_TABLIBNAME, "move", charged_for_range<2>},
    {LUA_TABLIBNAME, "remove", charged_for_shift<2>},
    {LUA_TABLIBNAME, "sort", stable_table_sort},
    {LUA_TABLIBNAME, "unpack", charged_for_range<2>},
});

void replace(lua_State* lua, const Replacement& replacement) {
  lua_getglobal(lua, replacement.library);
  if (replacement.function == nullptr) {
    lua_pushnil(lua);
  } else {
    lua_getfield(lua, -1, replacement.name);
    if (lua_getupvalue(lua, -1, 1) == nullptr) lua_pushnil(lua);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, replacement.function, 2);
  }
  lua_setfield(lua, -2, replacement.name);
  lua_pop(lua, 1);
}

}  // namespace

void open_library(lua_State* lua, std::uint64_t seed) {
  for (const luaL_Reg& library : kLibraries) {
    luaL_requiref(lua, library.name, library.func, 1);
    lua_pop(lua, 1);
  }
  for (const Replacement& replacement : kReplacements) replace(lua, replacement);
  create_cell_metatable(lua);
  open_repeatable_os(lua, seed);
  lua_getglobal(lua, LUA_MATHLIBNAME);
  lua_getfield(lua, -1, "randomseed");
  lua_pushinteger(lua, static_cast<lua_Integer>(seed));
  lua_call(lua, 1, 0);
  lua_pop(lua, 1);
}

}  // namespace snakepit::script
