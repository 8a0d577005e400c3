// Splits the free cells around two snakes by which head gets to each first.
#pragma once

#include "common/engine/game.hpp"

namespace snakepit {

struct Territory {
  static constexpr int kNoFood = 30;

  int cells = 0;
  int food_moves = kNoFood;  // To the nearest food in it.
};

struct Territories {
  std::array<Territory, 2> of;
  int work = 0;  // Cells visited, which is bounded on any board.
};

// The two snakes' cells count as free from the move on which their tails have passed. A tie goes to the
// longer.
Territories divide_board(const Game& game, std::array<SeatId, 2> seats);

}  // namespace snakepit
