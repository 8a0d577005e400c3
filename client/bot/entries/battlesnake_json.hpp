// The JSON of Battlesnake's API, version 1. Its y points up from the bottom left, so "up" means the same
// there.
#pragma once

#include "common/contest/controller.hpp"
#include "common/view/cell_lists.hpp"

namespace snakepit::client::bot::entries {

// What one bot's requests need that no Observation holds.
struct BattlesnakeState {
  Tick first_tick = 0;  // Turn 0.
  contest::Shout own;
  SnakeView last_seen;  // For `you` once the snake is off the board.
  mutable GroundList grounds;
};

struct InfoReply {
  contest::Customizations customizations;
  std::string warning;
};

struct MoveReply {
  Direction move;
  std::string shout;
  std::string warning;
};

// The body of /start, /move and /end.
std::string battlesnake_request(const BattlesnakeState& state, const contest::Observation& observation);

// Battlesnake shows a dead snake as its last move left it. The view is of the tick of the death.
void make_fatal_move(SnakeView& snake, const View& view, const Death& death);

// These two throw std::runtime_error with what is wrong with the reply.
InfoReply read_info_reply(const std::string& body);
MoveReply read_move_reply(const std::string& body);

}  // namespace snakepit::client::bot::entries
