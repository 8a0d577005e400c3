// Decides a bot's moves. Calls come one at a time, off the connection's thread, so they may block.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/bot/script/script.hpp"
#include "common/pilot/pilot.hpp"

namespace snakepit::client::bot {

struct Observation {
  View view;
  SeatId seat = 0;
  int food_setting = 0;  // The room's, or 0 for the mode's default.
  Time at;               // When the snapshot arrived.
  Millis allowed{};      // From then until a move is too late.
};

struct Decision {
  std::optional<Direction> move;  // Nothing goes straight on.
  std::vector<std::string> printed;
  std::string move_error;   // Why this move failed, such as a timeout.
  std::string fatal_error;  // Why the controller cannot go on.
};

class Controller {
 public:
  virtual ~Controller() = default;

  // Once, before the bot joins. It gives no move.
  virtual Decision start() { return {}; }
  // A game is a round, or a life in a drop-in mode. The snake is on the board for all but end().
  virtual void begin(const Observation& /*observation*/) {}
  virtual Decision move(const Observation& observation) = 0;
  virtual void end(const Observation& /*observation*/) {}
};

// Makes any number of controllers of one kind.
struct BotType {
  std::string name;
  std::function<std::unique_ptr<Controller>(std::uint64_t seed)> make;
};

BotType strategy_bot(Strategy strategy);
// An unreadable file is reported by start(), like any other script error.
BotType script_bot(const std::filesystem::path& path);

}  // namespace snakepit::client::bot
