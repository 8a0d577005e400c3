#include "client/bot/script/board_table.hpp"

#include <strings.h>

#include <lua.hpp>

namespace snakepit::client::bot {
namespace {

constexpr char kViewKey = 0;  // Its address finds the view in the registry.
constexpr lua_Integer kFarthestCoordinate = 1 << 29;

void set_number(lua_State* lua, const char* context, lua_Integer value) {
  lua_pushinteger(lua, value);
  lua_setfield(lua, -2, context);
}

void set_flag(lua_State* lua, const char* context, bool value) {
  lua_pushboolean(lua, value ? 1 : 0);
  lua_setfield(lua, -2, context);
}

void set_text(lua_State* lua, const char* context, std::string_view value) {
  lua_pushlstring(lua, value.data(), value.size());
  lua_setfield(lua, -2, context);
}

void append_top(lua_State* lua) { lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1); }

void push_cell(lua_State* lua, Cell cell) {
  lua_createtable(lua, 0, 2);
  set_number(lua, "x", cell.x);
  set_number(lua, "y", cell.y);
}

Cell cell_argument(lua_State* lua, int index) {
  const auto coordinate = [&](const char* context) {
    int whole = 0;
    if (lua_istable(lua, index)) lua_getfield(lua, index, context);
    const lua_Integer value = lua_istable(lua, index) ? lua_tointegerx(lua, -1, &whole) : 0;
    luaL_argexpected(lua, whole != 0, index, "a cell such as {x = 1, y = 2}");
    lua_pop(lua, 1);
    return static_cast<int>(std::clamp(value, -kFarthestCoordinate, kFarthestCoordinate - 1));
  };
  return {coordinate("x"), coordinate("y")};
}

const View& current_view(lua_State* lua) {
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kViewKey);
  const auto* view = static_cast<const View*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  return *view;
}

int board_step(lua_State* lua) {
  const Cell from = cell_argument(lua, 1);
  const std::optional<Direction> direction = direction_at(lua, 2);
  if (!direction) return luaL_argerror(lua, 2, "'up', 'down', 'left' or 'right' expected");
  push_cell(lua, current_view(lua).board.next(from, *direction));
  return 1;
}

int board_blocked(lua_State* lua) {
  lua_pushboolean(lua, current_view(lua).blocked(cell_argument(lua, 1)) ? 1 : 0);
  return 1;
}

int board_distance(lua_State* lua) {
  const Cell from = cell_argument(lua, 1);
  lua_pushinteger(lua, current_view(lua).board.distance(from, cell_argument(lua, 2)));
  return 1;
}

void push_snake(lua_State* lua, const View& view, SeatId seat) {
  const SnakeView& snake = view.snakes[seat];
  const MemberView* member = view.room.member(seat);
  lua_createtable(lua, 0, 8);
  set_text(lua, "name", member != nullptr ? std::string_view(member->name) : "");
  set_number(lua, "seat", seat);
  set_text(lua, "heading", name_of(snake.heading));
  set_number(lua, "length", snake.length());
  set_number(lua, "score", snake.score);
  if (view.traits.health) set_number(lua, "health", snake.health);
  push_cell(lua, snake.body.front());
  lua_setfield(lua, -2, "head");
  lua_createtable(lua, snake.length(), 0);
  for (int i = 0; i < snake.length(); ++i) {
    push_cell(lua, i < std::ssize(snake.body) ? snake.body[i] : snake.body.back());
    lua_rawseti(lua, -2, i + 1);
  }
  lua_setfield(lua, -2, "body");
}

void set_snakes(lua_State* lua, const View& view, SeatId own) {
  const int board = lua_gettop(lua);
  lua_newtable(lua);
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    if (view.snakes[seat].body.empty()) continue;
    push_snake(lua, view, seat);
    if (seat == own) {
      lua_pushvalue(lua, -1);
      lua_setfield(lua, board, "you");
    }
    append_top(lua);
  }
  lua_setfield(lua, board, "snakes");
}

// Lists cells row by row, so their order does not depend on how the view came about.
template <typename KindOf>
void set_cells(lua_State* lua, const char* context, const View& view, KindOf kind_of) {
  lua_newtable(lua);
  for (Cell cell; cell.y < view.board.height; ++cell.y) {
    for (cell.x = view.board.origin; view.board.contains(cell); ++cell.x) {
      const std::string_view kind = kind_of(view.tiles[cell]);
      if (kind.empty()) continue;
      push_cell(lua, cell);
      set_text(lua, "kind", kind);
      append_top(lua);
    }
  }
  lua_setfield(lua, -2, context);
}

}  // namespace

void push_board(lua_State* lua, const View& view, SeatId seat) {
  lua_pushlightuserdata(lua, const_cast<View*>(&view));
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &kViewKey);

  lua_createtable(lua, 0, 16);
  set_number(lua, "tick", view.tick);
  set_text(lua, "mode", view.room.mode);
  set_number(lua, "width", view.board.width);
  set_number(lua, "height", view.board.height);
  set_number(lua, "origin", view.board.origin);
  set_flag(lua, "wrap", view.board.wrap);
  set_flag(lua, "solid_tail", view.traits.solid_tail);
  set_snakes(lua, view, seat);
  set_cells(lua, "food", view, [](TileView tile) {
    return tile.item != Item::None && tile.item != Item::Poison ? name_of(tile.item) : "";
  });
  set_cells(lua, "poison", view, [](TileView tile) { return tile.item == Item::Poison ? "poison" : ""; });
  set_cells(lua, "walls", view, [](TileView tile) { return kills(tile.ground) ? name_of(tile.ground) : ""; });
  set_cells(lua, "hazards", view,
            [](TileView tile) { return tile.ground == Ground::Hazard ? "hazard" : ""; });

  constexpr std::array<luaL_Reg, 4> kFunctions{
      {{"step", board_step}, {"blocked", board_blocked}, {"distance", board_distance}, {nullptr, nullptr}}};
  luaL_setfuncs(lua, kFunctions.data(), 0);
}

std::optional<Direction> direction_at(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TSTRING) return std::nullopt;
  for (const Direction direction : kDirections) {
    const std::string_view name = name_of(direction);
    if (lua_rawlen(lua, index) == name.size() &&
        strncasecmp(lua_tostring(lua, index), name.data(), name.size()) == 0) {
      return direction;
    }
  }
  return std::nullopt;
}

}  // namespace snakepit::client::bot
