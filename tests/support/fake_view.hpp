// Views set up by hand, as a bot would be shown them.
#pragma once

#include "common/grid/check.hpp"
#include "common/view/view.hpp"

namespace snakepit {

inline void lay_ground(View& view, Cell cell, Ground ground) {
  view.cell_sum += ground_term(ground, cell) - ground_term(view.tiles[cell].ground, cell);
  view.tiles[cell].ground = ground;
}

inline void lay_item(View& view, Cell cell, Item item) {
  view.cell_sum += item_term(item, cell);
  view.tiles[cell].item = item;
  view.items.push_back({cell, item});
}

// Whichever way a head enters `cell`, it lands on `exit`.
inline void lay_warp(View& view, Cell cell, Cell exit) {
  lay_ground(view, cell, Ground::Warp);
  view.warps.push_back({cell, 0, {{exit, exit, exit, exit}}});
}

inline SnakeView& add_snake(View& view, const std::string& name, const std::deque<Cell>& body) {
  const auto seat = static_cast<SeatId>(view.snakes.size());
  view.room.members.push_back({seat, name});
  SnakeView& snake = view.snakes.emplace_back();
  snake.state = SnakeState::Alive;
  snake.cells = static_cast<int>(body.size());
  snake.body = body;
  snake.heading = view.board.direction(body.at(1), body[0]).value_or(Direction::Up);
  for (const Cell cell : body) {
    view.tiles[cell].snake = seat;
    view.cell_sum += body_term(seat, cell);
  }
  return snake;
}

// . . . . . . !     A is ann, who has just eaten; B is bob
// . a A . * . .     * fruit, - poison
// . . . . . . .     ! hazard, # wall, o rock
// # . . . . B .
// o . - . . b .
inline View fake_duel() {
  View view{.synced = true, .tick = 40, .board = {7, 5}, .traits = {.health = true, .rounds = true}};
  view.room.mode = "duel";
  view.progress = {.phase = Phase::Playing, .round = 1};
  view.tiles = Grid<TileView>(7, 5);
  lay_item(view, {4, 1}, Item::Fruit);
  lay_item(view, {2, 4}, Item::Poison);
  lay_ground(view, {6, 0}, Ground::Hazard);
  lay_ground(view, {0, 3}, Ground::Wall);
  lay_ground(view, {0, 4}, Ground::Rock);
  SnakeView& ann = add_snake(view, "ann", {{2, 1}, {1, 1}});
  ann.growing = 1;
  ann.health = 100;
  ann.score = 1;
  add_snake(view, "bob", {{5, 3}, {5, 4}}).health = 61;
  return view;
}

}  // namespace snakepit
