// Hand-built Views, with no server and no rules.
#pragma once

#include "common/view/view.hpp"

namespace snakepit::client::gui {

inline View empty_view(Board board) {
  View view{.synced = true, .board = board, .tiles = Grid<TileView>(board.width, board.height)};
  view.progress.phase = Phase::Playing;
  return view;
}

// A straight snake on the next seat.
inline void add_snake(View& view, Cell head, Direction heading, int cells) {
  SnakeView& snake = view.snakes.emplace_back();
  snake.state = SnakeState::Alive;
  snake.cells = cells;
  snake.heading = heading;
  for (Cell cell = head; std::ssize(snake.body) < cells; cell = view.board.next(cell, opposite(heading))) {
    snake.body.push_back(cell);
  }
}

inline void move_snake(View& view, SeatId seat, Direction way) {
  SnakeView& snake = view.snakes[seat];
  snake.heading = way;
  snake.body.push_front(view.next(snake.body.front(), way));
  snake.body.resize(snake.cells);
}

}  // namespace snakepit::client::gui
