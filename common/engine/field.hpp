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

// Passable cells in a line after `from`, up to `limit`. The line stops at a warp.
int clear_run(const Game& game, Cell from, Direction heading, int limit);

void set_ground(Game& game, Cell cell, Ground ground, Events& events);
void set_item(Game& game, Cell cell, Item item, Events& events);
// Records no event: clients learn of it from the meal or the scroll.
void take_item(Game& game, Cell cell);
void set_state(Game& game, SeatId seat, SnakeState state, Events& events);
void set_away(Game& game, SeatId seat, bool away, Events& events);

// Starts a body on one cell.
void lay_head(Game& game, SeatId seat, Cell cell);
// Adds a cell behind the tail.
void lay_tail(Game& game, SeatId seat, Direction tailward);
// Head first. Cells that do not touch are joined by a Jump.
void lay_body(Game& game, SeatId seat, std::span<const Cell> cells);

inline bool covers(const Game& game, SeatId seat, Cell cell) {
  return game.rules.teammates_overlap ? game.shared_tiles[cell].snakes.has(seat)
                                      : game.tiles[cell].snake == seat;
}

// The way that this snake left a cell of its body.
inline Direction headward(const Game& game, SeatId seat, Cell cell) {
  if (!game.rules.teammates_overlap) return game.tiles[cell].headward;
  const auto& bits = game.shared_tiles[cell].headward_bits;
  return kDirections[(bits[0].has(seat) ? 1 : 0) + (bits[1].has(seat) ? 2 : 0)];
}

inline void set_headward(Game& game, SeatId seat, Cell cell, Direction way) {
  game.tiles[cell].headward = way;
  if (!game.rules.teammates_overlap) return;
  for (int bit = 0; bit < 2; ++bit) {
    SeatSet& seats = game.shared_tiles[cell].headward_bits[bit];
    (static_cast<int>(way) >> bit & 1) != 0 ? seats.add(seat) : seats.remove(seat);
  }
}

// Null unless this snake went from that cell into a warp.
inline const Jump* jump_from(const Game& game, SeatId seat, Cell cell) {
  for (const Jump& jump : game.jumps) {
    if (jump.seat == seat && jump.from == cell) return &jump;
  }
  return nullptr;
}

// The cell of this snake's body that is one nearer its head.
inline Cell next_in_body(const Game& game, SeatId seat, Cell cell) {
  const Jump* jump = jump_from(game, seat, cell);
  return jump != nullptr ? jump->to : game.board.next(cell, headward(game, seat, cell));
}

inline void cover(Game& game, SeatId seat, Cell cell) {
  game.cell_sum += body_term(seat, cell);
  game.tiles[cell].snake = std::min(seat, game.tiles[cell].snake);
  if (game.rules.teammates_overlap) game.shared_tiles[cell].snakes.add(seat);
}

inline void push_head(Game& game, SeatId seat, Cell cell) {
  Snake& snake = game.snakes[seat];
  if (snake.cells++ == 0) snake.tail = cell;
  snake.head = cell;
  cover(game, seat, cell);
}

inline void pop_tail(Game& game, SeatId seat) {
  Snake& snake = game.snakes[seat];
  const Cell cell = snake.tail;
  snake.tail = next_in_body(game, seat, cell);
  --snake.cells;
  game.cell_sum -= body_term(seat, cell);
  game.tiles[cell].snake = Tile::kNoSnake;
  if (!game.jumps.empty())
    game.jumps.remove_if([&](const Jump& jump) { return jump.seat == seat && jump.from == cell; });
  if (!game.rules.teammates_overlap) return;
  SeatSet& others = game.shared_tiles[cell].snakes;
  others.remove(seat);
  if (!others.empty()) game.tiles[cell].snake = *others.begin();
}

// Takes the snake off the board and records the death.
void end_life(Game& game, Death death, Events& events);

// Back to the bare map on a board of this shape. Every seated snake is then Waiting.
void clear_board(Game& game, Board board, Events& events);

}  // namespace snakepit
