// The move of a `hard` house bot: a search of its own and its nearest opponent's moves, played by the engine.
#pragma once

#include "common/engine/game.hpp"

namespace snakepit {

// The work for one move, in cells visited or their equivalent. It is counted and not timed, so that the same
// position gives the same move on any machine.
constexpr int kSearchBudget = 1500;

// It does not see food that has yet to appear. Nothing if no opponent is near, or if the budget does not
// cover one move ahead on a board this large. The seat's snake must be alive.
std::optional<Direction> search_move(const Game& game, SeatId seat);

}  // namespace snakepit
