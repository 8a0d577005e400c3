// What decides a bot's moves. Its calls come one at a time and off the connection's thread, so they may
// block.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/bot/script/script.hpp"
#include "common/pilot/pilot.hpp"

namespace snakepit::client::bot {

struct Sight {
  View view;
  SeatId seat = 0;
  int food_setting = 0;  // The room's, or 0 for the mode's default.
  Time at;               // When the snapshot arrived.
  Millis allowed{};      // From then until a move is too late.
};

struct Thought {
  std::optional<Direction> move;  // Nothing goes straight on.
  std::vector<std::string> printed;
  std::string lapse;  // Why there is no move this time, if that was not by choice.
  std::string fault;  // Why there will never be another.
};

class Brain {
 public:
  virtual ~Brain() = default;

  // Once, before the bot joins. It gives no move.
  virtual Thought wake() { return {}; }
  // A game is a round, or a life in a drop-in mode. The snake is on the board for all but end().
  virtual void begin(const Sight& /*sight*/) {}
  virtual Thought move(const Sight& sight) = 0;
  virtual void end(const Sight& /*sight*/) {}
};

// A kind of bot, of which any number can be made.
struct Breed {
  std::string name;
  std::function<std::unique_ptr<Brain>(std::uint64_t seed)> make;
};

Breed strategy_breed(Strategy strategy);
// A file that cannot be read is a fault on waking, like any other in a script.
Breed script_breed(const std::filesystem::path& path);

}  // namespace snakepit::client::bot
