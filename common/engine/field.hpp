// The only writers of tiles and snake states. They keep the checksum, the counts and the events up to date.
#pragma once

#include <span>

#include "common/engine/game.hpp"
#include "common/grid/check.hpp"

namespace snakepit {

// On the board, with nothing there that kills.
inline bool passable(const Game& game, Cell cell) {
  return game.board.contains(cell) && !kills(game.tiles[cell].ground) &&
         game.tiles[cell].snake == Tile::kNoSnake;
}

// Passable, with no item, and not in a sealed pocket.
inline bool vacant(const Game& game, Cell cell) {
  const Map* map = game.rules.map.get();
  return passable(game, cell) && game.tiles[cell].item == Item::None &&
         (map == nullptr || map->reachable[map->index(cell)]);
}

// Passable cells in a line after `from`, up to `limit`.
int clear_run(const Game& game, Cell from, Direction heading, int limit);

void set_ground(Game& game, Cell cell, Ground ground, Events& events);
void set_item(Game& game, Cell cell, Item item, Events& events);
// Records no event: clients learn of it from the meal or the scroll.
void take_item(Game& game, Cell cell);
void set_state(Game& game, SeatId seat, SnakeState state, Events& events);

// Starts a body on one cell.
void lay_head(Game& game, SeatId seat, Cell cell);
// Adds a cell behind the tail.
void lay_tail(Game& game, SeatId seat, Direction tailward);
// Head first; each cell must touch the one before.
void lay_body(Game& game, SeatId seat, std::span<const Cell> cells);

inline void push_head(Game& game, SeatId seat, Cell cell) {
  Snake& snake = game.snakes[seat];
  if (snake.cells++ == 0) snake.tail = cell;
  snake.head = cell;
  game.tiles[cell].snake = seat;
  game.cell_sum += body_term(seat, cell);
}

inline void pop_tail(Game& game, SeatId seat) {
  Snake& snake = game.snakes[seat];
  Tile& tile = game.tiles[snake.tail];
  tile.snake = Tile::kNoSnake;
  game.cell_sum -= body_term(seat, snake.tail);
  snake.tail = game.board.next(snake.tail, tile.headward);
  --snake.cells;
}

// Takes the snake off the board and records the death.
void end_life(Game& game, Death death, Events& events);

// Back to the bare map on a board of this shape. Every seated snake is then Waiting.
void clear_board(Game& game, Board board, Events& events);

}  // namespace snakepit
