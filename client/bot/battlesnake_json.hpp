// The JSON of Battlesnake's API, version 1. Its y points up from the bottom left, so "up" means the same
// there.
#pragma once

#include "client/bot/controller.hpp"

namespace snakepit::client::bot {

struct Customizations {
  std::string color = "#888888";
  std::string head = "default";
  std::string tail = "default";
};

// What a request tells the bot that no View holds.
struct BattlesnakeGame {
  std::string id;
  Tick first_tick = 0;  // Turn 0.
  Customizations looks;
  Millis latency{0};
  std::string shout;
  SnakeView last_seen;  // For `you` once the snake is off the board.
};

struct MoveReply {
  Direction move;
  std::string shout;
};

// The body of /start, /move and /end.
std::string battlesnake_request(const BattlesnakeGame& game, const Observation& observation);

// These two throw std::runtime_error with what is wrong with the reply.
Customizations read_info_reply(const std::string& body);
MoveReply read_move_reply(const std::string& body);

}  // namespace snakepit::client::bot
