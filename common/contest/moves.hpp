// What becomes of a bot's move, and the log lines that tell its author.
#pragma once

#include "common/contest/controller.hpp"

namespace snakepit::contest {

struct PlayedMove {
  Direction direction = Direction::Up;
  std::string log_line;  // Empty unless a reversal was forgiven.
};

// No move goes straight on. So does a move into the snake's own neck, unless the room has Battlesnake's
// rules.
PlayedMove play_move(const View& view, SeatId seat, std::optional<Direction> wanted);

// Such as "[died] went left into the body of bob at (3, 4)". The view is of the tick of the death.
std::string death_line(const View& view, const Death& death, const Notation& notation);

}  // namespace snakepit::contest
