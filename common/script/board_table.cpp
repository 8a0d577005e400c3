#include "common/script/board_table.hpp"

#include "common/script/board_functions.hpp"
#include "common/script/lua_values.hpp"
#include "common/script/ordering.hpp"

namespace snakepit::script {
namespace {

constexpr int kInstructionsForATable = 8;
constexpr int kCellsScannedInAnInstruction = 2;

// Makes the fields of one board's table. The numbers are places on Lua's stack.
struct BoardBuilder {
  lua_State* lua;
  Position& position;
  int table;
  int handle;         // The userdata that points to the position.
  int metatable = 0;  // Only a lazy board has one, which its snakes share.

  // The real board is free.
  void charge(std::int64_t instructions) const {
    Sandbox& sandbox = Sandbox::of(lua);
    metatable != 0 ? sandbox.charge(lua, instructions) : sandbox.allow_time_for(instructions);
  }
};

void push_body(const BoardBuilder& board, SeatId seat) {
  const int length = board.position.snake(seat).length();
  board.charge(kInstructionsForATable * length);
  const auto cells = Sandbox::of(board.lua).uninterrupted([&] { return board.position.body(seat); });
  lua_createtable(board.lua, length, 0);
  for (int i = 0; i < length; ++i) {
    push_cell(board.lua, i < std::ssize(cells) ? cells[i] : cells.back());
    lua_rawseti(board.lua, -2, i + 1);
  }
}

void push_snake(const BoardBuilder& board, SeatId seat) {
  lua_State* lua = board.lua;
  const TurnFacts& facts = board.position.facts();
  const SnakeFacts snake = board.position.snake(seat);
  board.charge(4 * kInstructionsForATable);
  lua_createtable(lua, 0, 8);
  set_text(lua, "name", facts.names[seat]);
  set_number(lua, "seat", seat);
  set_text(lua, "heading", name_of(snake.heading));
  set_number(lua, "length", snake.length());
  set_number(lua, "score", snake.score);
  if (facts.traits.health) set_number(lua, "health", snake.health);
  if (snake.team != 0) set_number(lua, "team", snake.team);
  push_cell(lua, snake.head);
  lua_setfield(lua, -2, "head");
  if (board.metatable != 0) {
    lua_pushvalue(lua, board.metatable);
    lua_setmetatable(lua, -2);
  } else {
    push_body(board, seat);
    lua_setfield(lua, -2, "body");
  }
}

// Pops a value and sets it as a field of the table at `table`, whatever its metatable.
void set_raw_field(lua_State* lua, int table, const char* key) {
  lua_pushstring(lua, key);
  lua_insert(lua, -2);
  lua_rawset(lua, table);
}

// It also sets `you`, which is one of them.
void push_snakes(const BoardBuilder& board) {
  lua_createtable(board.lua, board.position.on_the_board().size(), 0);
  for (const SeatId seat : board.position.on_the_board()) {
    push_snake(board, seat);
    if (seat == board.position.facts().own_seat) {
      lua_pushvalue(board.lua, -1);
      set_raw_field(board.lua, board.table, "you");
    }
    append_top(board.lua);
  }
}

void append_cell(const BoardBuilder& board, Cell cell, std::string_view kind) {
  board.charge(kInstructionsForATable);
  push_cell(board.lua, cell, 1);
  set_text(board.lua, "kind", kind);
  append_top(board.lua);
}

void push_items(const BoardBuilder& board, bool poison) {
  lua_newtable(board.lua);
  for (const PlacedItem& placed : board.position.facts().items) {
    const bool there =
        board.position.board().contains(placed.cell) && board.position.item(placed.cell) == placed.item;
    if (there && (placed.item == Item::Poison) == poison)
      append_cell(board, placed.cell, name_of(placed.item));
  }
}

void push_ground(const BoardBuilder& board, bool deadly) {
  board.charge(board.position.board().area() / kCellsScannedInAnInstruction);
  lua_newtable(board.lua);
  for (const Cell cell :
       Sandbox::of(board.lua).uninterrupted([&] { return board.position.ground_cells(); })) {
    const Ground ground = board.position.ground(cell);
    if (ground != Ground::Warp && kills(ground) == deadly) append_cell(board, cell, name_of(ground));
  }
}

void push_warps(const BoardBuilder& board) {
  lua_State* lua = board.lua;
  lua_newtable(lua);
  for (const Warp& warp : board.position.facts().warps) {
    board.charge(6 * kInstructionsForATable);
    push_cell(lua, warp.cell, 2);
    set_number(lua, "group", warp.group);
    if (warp.exits) {
      lua_createtable(lua, 0, 4);
      for (const Direction direction : kDirections) {
        push_text(lua, name_of(direction));
        push_cell(lua, (*warp.exits)[static_cast<std::size_t>(direction)]);
        lua_rawset(lua, -3);
      }
      lua_setfield(lua, -2, "exits");
    }
    append_top(lua);
  }
}

void push_deaths(const BoardBuilder& board) {
  lua_newtable(board.lua);
  for (const Death& death : board.position.deaths()) {
    board.charge(kInstructionsForATable);
    lua_createtable(board.lua, 0, 3);
    set_number(board.lua, "seat", death.seat);
    set_text(board.lua, "cause", name_of(death.cause));
    if (death.killer) set_number(board.lua, "killer", *death.killer);
    append_top(board.lua);
  }
}

struct BoardField {
  const char* name;
  void (*push)(const BoardBuilder&);
};

using B = const BoardBuilder&;
constexpr auto kBoardFields = std::to_array<BoardField>({
    {"snakes", push_snakes},
    {"food", [](B b) { push_items(b, false); }},
    {"deaths", push_deaths},
    {"tick", [](B b) { lua_pushinteger(b.lua, b.position.tick()); }},
    {"mode", [](B b) { push_text(b.lua, b.position.facts().mode); }},
    {"width", [](B b) { lua_pushinteger(b.lua, b.position.board().width); }},
    {"height", [](B b) { lua_pushinteger(b.lua, b.position.board().height); }},
    {"origin", [](B b) { lua_pushinteger(b.lua, b.position.board().origin); }},
    {"wrap", [](B b) { lua_pushboolean(b.lua, b.position.board().wrap ? 1 : 0); }},
    {"solid_tail", [](B b) { lua_pushboolean(b.lua, b.position.facts().traits.solid_tail ? 1 : 0); }},
    {"poison", [](B b) { push_items(b, true); }},
    {"walls", [](B b) { push_ground(b, true); }},
    {"hazards", [](B b) { push_ground(b, false); }},
    {"warps", push_warps},
});

// Sets the fields whose names are `wanted`.
template <typename Wanted>
void set_fields(const BoardBuilder& board, Wanted wanted) {
  for (const BoardField& field : kBoardFields) {
    if (!wanted(field.name)) continue;
    field.push(board);
    set_raw_field(board.lua, board.table, field.name);
  }
  for (const BoardFunction& function : board_functions()) {
    if (!wanted(function.name)) continue;
    lua_pushvalue(board.lua, board.handle);
    lua_pushcclosure(board.lua, function.function, 1);
    set_raw_field(board.lua, board.table, function.name);
  }
}

// A lazy board's metatable holds these. A script cannot get at it.
constexpr int kHandleSlot = 1;
constexpr int kBoardSlot = 2;

bool lacks_field(lua_State* lua, int table, const char* key) {
  lua_pushstring(lua, key);
  const bool lacks = lua_rawget(lua, table) == LUA_TNIL;
  lua_pop(lua, 1);
  return lacks;
}

// Makes the missing field `name`, or every missing field, of the lazy board or snake in the first argument.
void fill_in(lua_State* lua, std::optional<std::string_view> name) {
  const int top = lua_gettop(lua);
  lua_getmetatable(lua, 1);
  lua_rawgeti(lua, top + 1, kHandleSlot);
  lua_rawgeti(lua, top + 1, kBoardSlot);
  const BoardBuilder board{lua, position_at(lua, top + 2), top + 3, top + 2, top + 1};
  board.charge(kInstructionsForATable);
  if (lua_rawequal(lua, 1, board.table) != 0) {
    if (name == "you") name = "snakes";
    set_fields(board, [&](const char* key) { return (!name || name == key) && lacks_field(lua, 1, key); });
  } else if ((!name || name == "body") && lacks_field(lua, 1, "body")) {
    lua_pushliteral(lua, "seat");
    lua_rawget(lua, 1);
    const lua_Integer seat = lua_tointeger(lua, -1);
    if (seat >= 0 && seat < kMaxSeats && board.position.on_the_board().has(static_cast<SeatId>(seat))) {
      push_body(board, static_cast<SeatId>(seat));
      set_raw_field(lua, 1, "body");
    }
  }
  lua_settop(lua, top);
}

int lazy_index(lua_State* lua) {
  if (lua_type(lua, 2) != LUA_TSTRING) return 0;
  fill_in(lua, lua_tostring(lua, 2));
  lua_rawget(lua, 1);
  return 1;
}

int lazy_pairs(lua_State* lua) {
  fill_in(lua, std::nullopt);
  return ordered_raw_pairs(lua);
}

}  // namespace

void push_board(lua_State* lua, Position& position) {
  lua_createtable(lua, 0, 32);
  const int table = lua_gettop(lua);
  *static_cast<Position**>(lua_newuserdatauv(lua, sizeof(void*), 0)) = &position;
  set_fields({lua, position, table, table + 1}, [](const char*) { return true; });
  lua_pop(lua, 1);
}

std::string board_field_names() {
  std::string names = "you";
  for (const BoardField& field : kBoardFields) names.append(" ").append(field.name);
  for (const BoardFunction& function : board_functions()) names.append(" ").append(function.name);
  return names;
}

void wrap_in_lazy_board(lua_State* lua) {
  lua_createtable(lua, 0, 4);
  lua_createtable(lua, 2, 3);
  lua_pushvalue(lua, -3);
  lua_rawseti(lua, -2, kHandleSlot);
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, -2, kBoardSlot);
  lua_pushcfunction(lua, lazy_index);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, lazy_pairs);
  lua_setfield(lua, -2, "__pairs");
  set_text(lua, "__metatable", "board");
  lua_setmetatable(lua, -2);
}

}  // namespace snakepit::script
