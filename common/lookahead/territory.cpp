#include "common/lookahead/territory.hpp"

#include "common/engine/field.hpp"
#include "common/grid/warps.hpp"

namespace snakepit {
namespace {

constexpr int kMaxDividedCells = 200;
constexpr int kMaxFollowedTailCells = 64;

// A stamp saves clearing the marks for each call.
struct Mark {
  std::uint32_t reached = 0;
  std::uint32_t vacated = 0;
  int free_after_moves = 0;
};

struct Reached {
  Cell cell;
  int moves;
  int owner;
};

}  // namespace

Territories divide_board(const Game& game, std::array<SeatId, 2> seats) {
  thread_local Grid<Mark> marks(kMaxSide, kMaxSide);
  thread_local std::uint32_t stamp = 0;
  if (++stamp == 0) {
    marks.fill({});
    stamp = 1;
  }
  Territories result;
  std::array<Reached, kMaxDividedCells + 4> queue;
  int queued = 0;
  const int first = game.snakes[seats[0]].length() > game.snakes[seats[1]].length() ? 0 : 1;
  for (const int owner : {first, 1 - first}) {
    const Snake& snake = game.snakes[seats[owner]];
    queue[queued++] = {snake.head, 0, owner};
    const int delay = snake.growing + (game.rules.tail == Tail::Solid ? 1 : 0);
    const int followed = game.rules.constricts ? 0 : std::min(snake.cells, kMaxFollowedTailCells);
    Cell cell = snake.tail;
    for (int i = 0; i < followed; ++i, cell = next_in_body(game, seats[owner], cell))
      marks[cell] = {.vacated = stamp, .free_after_moves = i + delay};
    result.work += followed / 4;
  }
  for (int i = 0; i < queued && queued < kMaxDividedCells; ++i) {
    const auto [from, moves, owner] = queue[i];
    for (const Direction heading : kDirections) {
      const Cell cell = through_warp(warps_of(game.rules), game.board.next(from, heading), heading);
      if (!game.board.contains(cell)) continue;
      Mark& mark = marks[cell];
      const Tile& tile = game.tiles[cell];
      const bool vacated = mark.vacated == stamp && mark.free_after_moves <= moves;
      if (mark.reached == stamp || kills(tile.ground) || (tile.snake != Tile::kNoSnake && !vacated)) continue;
      mark.reached = stamp;
      queue[queued++] = {cell, moves + 1, owner};
      Territory& territory = result.of[owner];
      territory.cells += tile.ground == Ground::Hazard ? 0 : 1;
      if (tile.item != Item::None && tile.item != Item::Poison)
        territory.food_moves = std::min(territory.food_moves, moves + 1);
    }
  }
  result.work += queued;
  return result;
}

}  // namespace snakepit
