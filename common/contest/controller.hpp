// Decides a bot's moves. Calls come one at a time, off any connection's thread, so they may block.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/pilot/pilot.hpp"
#include "common/script/script.hpp"

namespace snakepit::contest {

struct Customizations {
  std::string color = "#888888";
  std::string head = "default";
  std::string tail = "default";
};

// What Battlesnake's API tells every bot about a snake, beyond the board.
struct Shout {
  Customizations customizations;
  Millis latency{0};  // Of its last move.
  std::string text;
};

// What a controller is told of a game besides the board.
struct GameContext {
  std::string id;             // The same for all of its snakes.
  int food_setting = 0;       // The room's, or 0 for the mode's default.
  Millis timeout{};           // The stated time for a move.
  std::vector<Shout> shouts;  // By seat. Later seats may be missing.
};

struct Observation {
  const View& view;
  SeatId seat = 0;
  const GameContext& game;
  Time deadline;  // For a move.
};

struct Decision {
  std::optional<Direction> move;  // Nothing goes straight on.
  std::vector<std::string> printed;
  std::string move_error;   // Why this move failed, such as a timeout.
  std::string fatal_error;  // Why the controller cannot go on.
  std::optional<Shout> shout;
  std::vector<std::string> warnings;  // Likely slips, which change nothing in the game.
};

// A moment or a place in a log line, as the bot itself would name it.
struct Notation {
  std::optional<Tick> first_turn;  // Of a bot that counts turns from this tick, and whose y points up.

  std::string moment(Tick tick) const;
  std::string place(const Board& board, Cell cell) const;
};

class Controller {
 public:
  virtual ~Controller() = default;

  // Once, before the bot joins. It gives no move.
  virtual Decision start() { return {}; }
  // Each message that builds the view, for a controller that keeps a view of its own in another process.
  virtual void observe(const pb::ServerMessage& /*message*/) {}
  // A game is a round, or a life in a drop-in mode. The snake is on the board for begin() and move().
  virtual void begin(const Observation& /*observation*/) {}
  virtual Decision move(const Observation& observation) = 0;
  // On the tick of the death. In a round, end() comes only when the round is over.
  virtual void died(const View& /*view*/, const Death& /*death*/) {}
  virtual void end(const Observation& /*observation*/) {}

  virtual Notation notation() const { return {}; }
};

// Makes any number of controllers of one kind.
struct BotType {
  // A built-in strategy or a script runs in Snakepit's own code, and is never judged by the clock in a
  // contest.
  enum class Runs { InProcess, AsProgram, OnWebServer };

  std::string name;
  std::function<std::unique_ptr<Controller>(std::uint64_t seed)> make;
  Runs runs = Runs::InProcess;
  // With one of these two, a worker process can make the same bot.
  std::shared_ptr<const script::ScriptFile> script;
  std::string built_in;
};

// The strategies, and the house bots by their levels.
constexpr std::string_view kBuiltInBots = "wander, greedy, survivor, easy, normal or hard";
std::optional<BotType> built_in_bot(const std::string& name);

BotType script_bot(std::string name, script::ScriptFile file);

// For the controller in one seat of a contest's game. It goes with the seat, so swapping seats swaps all
// luck.
constexpr std::uint64_t controller_seed(std::uint64_t game_seed, SeatId seat) {
  return mix(mix(game_seed) + seat + 1);
}

// Has the form of a UUID, since some bots parse it as one.
std::string game_id_from(std::string_view unique_bytes);

}  // namespace snakepit::contest
