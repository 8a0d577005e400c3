// Views set up by hand, as a bot would be shown them.
#pragma once

#include "common/view/view.hpp"

namespace snakepit::client::bot {

inline SnakeView& add_snake(View& view, const std::string& name, const std::deque<Cell>& body) {
  const auto seat = static_cast<SeatId>(view.snakes.size());
  view.room.members.push_back({seat, name});
  SnakeView& snake = view.snakes.emplace_back();
  snake.state = SnakeState::Alive;
  snake.cells = static_cast<int>(body.size());
  snake.body = body;
  snake.heading = view.board.direction(body.at(1), body[0]).value_or(Direction::Up);
  for (const Cell cell : body) view.tiles[cell].snake = seat;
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
  view.tiles[{4, 1}].item = Item::Fruit;
  view.tiles[{2, 4}].item = Item::Poison;
  view.tiles[{6, 0}].ground = Ground::Hazard;
  view.tiles[{0, 3}].ground = Ground::Wall;
  view.tiles[{0, 4}].ground = Ground::Rock;
  SnakeView& ann = add_snake(view, "ann", {{2, 1}, {1, 1}});
  ann.growing = 1;
  ann.health = 100;
  ann.score = 1;
  add_snake(view, "bob", {{5, 3}, {5, 4}}).health = 61;
  return view;
}

}  // namespace snakepit::client::bot
