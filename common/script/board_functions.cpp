#include "common/script/board_functions.hpp"

#include "common/script/board_table.hpp"
#include "common/script/lua_values.hpp"
#include "common/script/search.hpp"

namespace snakepit::script {
namespace {

// The charges, in instructions, take about as long as that many of Lua's.
constexpr int kInstructionsForACell = 2;
constexpr int kInstructionsToSimulate = 100;
constexpr std::size_t kBytesCopiedInAnInstruction = 64;

constexpr const char* kDirectionExpected = "'up', 'down', 'left' or 'right' expected";

// Says why the value at `index` is not a cell, and what to write. It leaves values on the stack.
const char* why_not_a_cell(lua_State* lua, int index) {
  if (lua_isnoneornil(lua, index))
    return "got nil. If it came from a list: lists start at 1, and may be empty";
  if (!lua_istable(lua, index))
    return lua_pushfstring(lua, "got a %s. Write {x = 1, y = 2}", luaL_typename(lua, index));
  if (lua_getfield(lua, index, "head") == LUA_TTABLE) return "got a snake. Write snake.head";
  if (lua_rawgeti(lua, index, 1) == LUA_TTABLE) return "got a list. Write list[1] for its first cell";
  for (const char* key : {"x", "y"}) {
    if (lua_getfield(lua, index, key) != LUA_TNUMBER)
      return lua_pushfstring(lua, "but its %s is not a number. Write {x = 1, y = 2}", key);
    int whole = 0;
    lua_tointegerx(lua, -1, &whole);
    if (whole == 0) {
      return lua_pushfstring(
          lua,
          "but its %s is %f, not a whole number. Write // to divide and round down, as in board.width // 2",
          key, lua_tonumber(lua, -1));
    }
  }
  return "got a table";
}

// The value at `index` is argument number `argument`, or an item of it.
Cell checked_cell(lua_State* lua, int index, int argument, const char* expected) {
  const std::optional<Cell> cell = cell_at(lua, index);
  if (!cell)
    luaL_argerror(lua, argument,
                  lua_pushfstring(lua, "%s expected, %s", expected, why_not_a_cell(lua, index)));
  return cell.value_or(Cell{});
}

Cell cell_argument(lua_State* lua, int index) { return checked_cell(lua, index, index, "a cell"); }

Position& own_position(lua_State* lua) { return position_at(lua, lua_upvalueindex(1)); }

int board_step(lua_State* lua) {
  const Cell from = cell_argument(lua, 1);
  const std::optional<Direction> direction = direction_at(lua, 2);
  if (!direction) return luaL_argerror(lua, 2, kDirectionExpected);
  push_cell(lua, own_position(lua).next(from, *direction));
  return 1;
}

int board_blocked(lua_State* lua) {
  lua_pushboolean(lua, own_position(lua).blocked(cell_argument(lua, 1)) ? 1 : 0);
  return 1;
}

int board_distance(lua_State* lua) {
  const Cell from = cell_argument(lua, 1);
  lua_pushinteger(lua, own_position(lua).board().distance(from, cell_argument(lua, 2)));
  return 1;
}

// No script's code may run until the search's result has been read, since that could start another.
Search& new_search(lua_State* lua) {
  Search& search = *Sandbox::of(lua).uninterrupted([] {
    thread_local Search of_this_thread;
    return &of_this_thread;
  });
  search.reset(own_position(lua));
  return search;
}

void charge_for(lua_State* lua, const Search& search) {
  Sandbox::of(lua).charge(lua, kInstructionsForACell * std::ssize(search.visits()));
}

// A search starts on a free cell or on a head.
void add_start_unless_blocked(Search& search, const Position& position, Cell cell) {
  bool usable = !position.blocked(cell);
  for (const SeatId seat : position.on_the_board()) usable = usable || position.snake(seat).head == cell;
  if (usable) search.add_start(cell);
}

int board_flood(lua_State* lua) {
  const Position& position = own_position(lua);
  const Cell from = cell_argument(lua, 1);
  const auto limit = static_cast<int>(std::clamp<lua_Integer>(luaL_optinteger(lua, 2, 1 << 20), 0, 1 << 20));
  const int taken_start = position.blocked(from) ? 1 : 0;
  Search& search = new_search(lua);
  add_start_unless_blocked(search, position, from);
  search.run(limit + taken_start);
  charge_for(lua, search);
  lua_pushinteger(lua, std::clamp(static_cast<int>(search.visits().size()) - taken_start, 0, limit));
  return 1;
}

// Pushes a userdata that holds the cell, or the list of cells, at `index`.
std::span<const Cell> push_goals(lua_State* lua, int index) {
  constexpr const char* kExpected = "a cell or a list of cells";
  if (!lua_istable(lua, index)) checked_cell(lua, index, index, kExpected);
  const std::optional<Cell> single = cell_at(lua, index);
  const std::size_t count = single ? 1 : lua_rawlen(lua, index);
  if (count == 0) {
    lua_pushnil(lua);
    if (lua_next(lua, index) != 0) checked_cell(lua, index, index, kExpected);
  }
  Sandbox::of(lua).charge(lua, kInstructionsForACell * static_cast<std::int64_t>(count));
  auto* goals = static_cast<Cell*>(lua_newuserdatauv(lua, count * sizeof(Cell), 0));
  for (std::size_t i = 0; i < count; ++i) {
    lua_rawgeti(lua, index, static_cast<lua_Integer>(i) + 1);
    std::construct_at(goals + i, single ? *single : checked_cell(lua, lua_gettop(lua), index, kExpected));
    lua_pop(lua, 1);
  }
  return {goals, count};
}

int board_path(lua_State* lua) {
  const Cell from = cell_argument(lua, 1);
  const std::span<const Cell> goals = push_goals(lua, 2);
  Search& search = new_search(lua);
  if (!goals.empty()) add_start_unless_blocked(search, own_position(lua), from);
  for (const Cell goal : goals) search.add_goal(goal);
  const std::optional<int> found = search.run();
  charge_for(lua, search);
  if (!found) {
    lua_pushnil(lua);
    return 1;
  }
  const std::span<const Search::Visit> visits = search.visits();
  lua_createtable(lua, visits[*found].moves, 0);
  for (int index = *found; visits[index].moves > 0; index = visits[index].previous) {
    push_text(lua, name_of(visits[index].arrival));
    lua_rawseti(lua, -2, visits[index].moves);
  }
  push_cell(lua, visits[*found].cell);
  return 2;
}

int board_territory(lua_State* lua) {
  const Position& position = own_position(lua);
  Search& search = new_search(lua);
  for (const SeatId seat : position.on_the_board()) search.add_start(position.snake(seat).head, seat);
  search.run();
  charge_for(lua, search);
  std::array<int, kMaxSeats> cells{};
  for (const Search::Visit& visit : search.visits()) {
    if (visit.moves > 0 && !visit.contested) ++cells[visit.owner];
  }
  lua_createtable(lua, 0, position.on_the_board().size());
  for (const SeatId seat : position.on_the_board()) {
    lua_pushinteger(lua, cells[seat]);
    lua_rawseti(lua, -2, seat);
  }
  return 1;
}

// The argument is nothing, the script's own move, or a table of moves by seat.
Inputs moves_argument(lua_State* lua, const TurnFacts& facts) {
  Inputs inputs;
  if (lua_isnoneornil(lua, 1)) return inputs;
  if (!lua_istable(lua, 1)) {
    const std::optional<Direction> move = direction_at(lua, 1);
    luaL_argcheck(lua, move.has_value(), 1, "a direction, or a table of directions by seat, expected");
    inputs.turn(facts.own_seat, move.value_or(Direction::Up));
    return inputs;
  }
  // Lua's own order of keys varies, so the error must not depend on which bad entry comes first.
  bool good = true;
  for (lua_pushnil(lua); good && lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    const lua_Integer seat = lua_isinteger(lua, -2) != 0 ? lua_tointeger(lua, -2) : -1;
    const std::optional<Direction> move = direction_at(lua, -1);
    good = move && seat >= 0 && seat < std::ssize(facts.names);
    if (good) inputs.turn(static_cast<SeatId>(seat), *move);
  }
  luaL_argcheck(lua, good, 1, "directions by seat expected, such as {[board.you.seat] = 'up'}");
  return inputs;
}

int board_simulate(lua_State* lua) {
  Position& before = own_position(lua);
  const Inputs inputs = moves_argument(lua, before.facts());
  const std::size_t bytes = SimulatedPosition::bytes_after(before);
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.charge(lua,
                 kInstructionsToSimulate + static_cast<std::int64_t>(bytes / kBytesCopiedInAnInstruction));
  // The userdata is as large as the position, so that the memory limit and the collector count the position.
  auto** handle = static_cast<Position**>(lua_newuserdatauv(lua, bytes, 0));
  const bool made = sandbox.uninterrupted([&] {
    try {
      auto after = std::make_unique<SimulatedPosition>(before, inputs);
      *handle = after.get();
      sandbox.attach_to_newest_userdata(std::move(after));
      return true;
    } catch (const std::exception&) {
      return false;
    }
  });
  if (!made) return luaL_error(lua, "this board cannot be simulated");
  wrap_in_lazy_board(lua);
  return 1;
}

}  // namespace

std::span<const BoardFunction> board_functions() {
  static constexpr auto kFunctions = std::to_array<BoardFunction>({{"step", board_step},
                                                                   {"blocked", board_blocked},
                                                                   {"distance", board_distance},
                                                                   {"flood", board_flood},
                                                                   {"path", board_path},
                                                                   {"territory", board_territory},
                                                                   {"simulate", board_simulate}});
  return kFunctions;
}

Position& position_at(lua_State* lua, int index) {
  return **static_cast<Position**>(lua_touserdata(lua, index));
}

}  // namespace snakepit::script
