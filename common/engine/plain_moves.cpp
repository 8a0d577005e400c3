// The quick way through the usual tick, on which every snake just enters an empty cell of its own.
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

bool is_empty(const Tile& tile) {
  return tile.ground == Ground::Open && tile.item == Item::None && tile.snake == Tile::kNoSnake;
}

}  // namespace

bool move_if_plain(Game& game, const Inputs& inputs) {
  const Rules& rules = game.rules;
  if (rules.scrolls || rules.constricts || rules.teammates_overlap || !game.jumps.empty()) return false;
  // Copies, which the compiler need not load again after each write of a byte.
  const Board board{game.board.width, game.board.height, game.board.wrap};
  const SeatSet movers = game.seats(SnakeState::Alive);
  const SeatSet turned = inputs.turned;
  const int health_cost = rules.health ? 1 : 0;
  const auto tile_at = game.tiles.indexer();
  Snake* const snakes = game.snakes.data();

  // Each head claims its next cell, so that a second head finds it taken.
  struct PlainMove {
    int x;
    int y;
    Direction heading;
  };
  std::array<PlainMove, kMaxSeats> moves;
  for (const SeatId seat : movers) {
    const Snake& snake = snakes[seat];
    const Direction heading = turned.has(seat) && !snake.entranced ? inputs.turns[seat] : snake.heading;
    const Cell to = board.next(snake.head, heading);
    if (!board.contains(to) || !is_empty(tile_at(to)) || snake.health < 2 * health_cost) {
      for (const SeatId earlier : movers) {
        if (earlier < seat) tile_at({moves[earlier].x, moves[earlier].y}).snake = Tile::kNoSnake;
      }
      return false;
    }
    tile_at(to).snake = seat;
    moves[seat] = {to.x, to.y, heading};
  }

  std::uint64_t sum = game.cell_sum;
  for (const SeatId seat : movers) {
    Snake& snake = snakes[seat];
    const PlainMove move = moves[seat];
    tile_at(snake.head).headward = snake.heading = move.heading;
    snake.head = {move.x, move.y};
    snake.health -= health_cost;
    sum += body_term(seat, {move.x, move.y});
    if (snake.growing > 0) {
      --snake.growing;
      ++snake.cells;
      continue;
    }
    const Cell tail = snake.tail;
    Tile& left = tile_at(tail);
    snake.tail = board.next(tail, left.headward);
    left.snake = Tile::kNoSnake;
    sum -= body_term(seat, tail);
  }
  game.cell_sum = sum;
  return true;
}

}  // namespace snakepit
