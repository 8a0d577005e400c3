#include "common/engine/field.hpp"

namespace snakepit {
namespace {

void write_item(Game& game, Cell cell, Item item) {
  Item& here = game.tiles[cell].item;
  game.items += (item != Item::None ? 1 : 0) - (here != Item::None ? 1 : 0);
  game.fruit += (item == Item::Fruit ? 1 : 0) - (here == Item::Fruit ? 1 : 0);
  game.cell_sum += item_term(item, cell) - item_term(here, cell);
  here = item;
}

}  // namespace

int clear_run(const Game& game, Cell from, Direction heading, int limit) {
  int run = 0;
  for (Cell cell = game.board.next(from, heading); run < limit && passable(game, cell); ++run) {
    cell = game.board.next(cell, heading);
  }
  return run;
}

void set_ground(Game& game, Cell cell, Ground ground, Events& events) {
  Ground& here = game.tiles[cell].ground;
  game.cell_sum += ground_term(ground, cell) - ground_term(here, cell);
  here = ground;
  events.redraw |= !events.grounds.add(cell);
}

void set_item(Game& game, Cell cell, Item item, Events& events) {
  write_item(game, cell, item);
  events.redraw |= !events.items.add(cell);
}

void take_item(Game& game, Cell cell) {
  write_item(game, cell, Item::None);
  game.expiries.remove_if([&](const Expiry& expiry) { return expiry.cell == cell; });
}

void set_state(Game& game, SeatId seat, SnakeState state, Events& events) {
  game.by_state[static_cast<std::size_t>(game.snakes[seat].state)].remove(seat);
  game.by_state[static_cast<std::size_t>(state)].add(seat);
  game.snakes[seat].state = state;
  events.changed.add(seat);
}

void set_away(Game& game, SeatId seat, bool away, Events& events) {
  away ? game.away.add(seat) : game.away.remove(seat);
  game.snakes[seat].away = away;
  events.changed.add(seat);
}

void lay_head(Game& game, SeatId seat, Cell cell) {
  game.snakes[seat].cells = 0;
  push_head(game, seat, cell);
}

void lay_tail(Game& game, SeatId seat, Direction tailward) {
  Snake& snake = game.snakes[seat];
  snake.tail = game.board.next(snake.tail, tailward);
  ++snake.cells;
  cover(game, seat, snake.tail);
  set_headward(game, seat, snake.tail, opposite(tailward));
}

void lay_body(Game& game, SeatId seat, std::span<const Cell> cells) {
  lay_head(game, seat, cells.front());
  Snake& snake = game.snakes[seat];
  for (const Cell cell : cells.subspan(1)) {
    if (const std::optional<Direction> tailward = game.board.direction(snake.tail, cell)) {
      lay_tail(game, seat, *tailward);
      continue;
    }
    if (!game.jumps.add({seat, cell, snake.tail})) throw std::invalid_argument("a snake is not joined up");
    snake.tail = cell;
    ++snake.cells;
    cover(game, seat, cell);
  }
}

void end_life(Game& game, Death death, Events& events) {
  Snake& snake = game.snakes[death.seat];
  while (snake.cells > 0) pop_tail(game, death.seat);
  snake.growing = snake.health = 0;
  snake.entranced = snake.warded = false;
  snake.starts_at = 0;
  snake.died_at = game.tick;
  set_state(game, death.seat, SnakeState::Dead, events);
  death.score = snake.score;
  events.deaths.add(death);
}

void clear_board(Game& game, Board board, Events& events) {
  game.board = board;
  game.tiles.fill({});
  game.shared_tiles.fill({});
  game.jumps.clear();
  game.expiries.clear();
  game.course.ahead.clear();
  game.safe = {0, 0, board.width, board.height};
  game.items = game.fruit = 0;
  game.cell_sum = 0;
  if (const Map* map = game.rules.map.get()) {
    for (int i = 0; i < board.area(); ++i) {
      if (map->ground[i] != Ground::Open) set_ground(game, board.cell(i), map->ground[i], events);
    }
  }
  for (const SeatId seat : game.seated()) {
    Snake& snake = game.snakes[seat];
    snake.cells = snake.growing = snake.health = 0;
    snake.entranced = snake.warded = false;
    snake.starts_at = 0;
    set_state(game, seat, SnakeState::Waiting, events);
  }
  events.redraw = true;
}

}  // namespace snakepit
