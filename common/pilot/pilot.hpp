// Strategies that steer a snake from what a View shows. Each takes bounded time on any board.
#pragma once

#include <optional>
#include <string_view>

#include "common/grid/random.hpp"
#include "common/view/view.hpp"

namespace snakepit {

enum class Strategy {
  Wander,    // Turns on about one tick in four, and avoids only what is right in front of it.
  Greedy,    // Takes the shortest way to food.
  Survivor,  // Eats when it is safe: keeps room to move, and keeps clear of longer snakes' heads.
};
inline constexpr std::array kStrategies{Strategy::Wander, Strategy::Greedy, Strategy::Survivor};

std::string_view name_of(Strategy strategy);
std::optional<Strategy> strategy_named(std::string_view name);

// The move for the next tick, which is never a reversal. The seat's snake must be on the board.
// Where it can, it keeps out of the cells ahead of the snakes in `give_way`.
Direction steer(const View& view, SeatId seat, Strategy strategy, Random& random, SeatSet give_way = {});

}  // namespace snakepit
