// A seat played by a Brain. The brain thinks on its own thread, so a slow one delays no ping and no other
// bot.
#pragma once

#include <atomic>

#include "client/bot/brain.hpp"
#include "client/bot/worker.hpp"
#include "client/net/connection.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::bot {

struct Manners {
  bool respawns = true;
  std::size_t ready_with = 1;  // In a held room, it is Ready once this many are seated.
};

struct Tally {
  int moves = 0;
  int missed = 0;  // Moves for which the answer was late or bad.
  int meals = 0;
  int deaths = 0;
  int wins = 0;
  int best_score = 0;
};

class Bot {
 public:
  // The brain has been woken. The loop must outlive the bot.
  Bot(Loop& loop, const Destination& server, Identity identity, std::unique_ptr<Brain> brain,
      Manners manners);
  ~Bot() { leave(); }

  // As Session's, and before the bot acts on the message.
  std::function<void(const pb::ServerMessage&, const Arrival&)> on_message;
  // With the tick that the brain was shown. After a fault the snake goes straight on.
  std::function<void(Tick, const Thought&)> on_thought;

  // Ends the brain's game and answers no more, but keeps the seat.
  void retire();
  void leave();

  Session& session() { return session_; }
  const Tally& tally() const { return tally_; }

 private:
  struct Question {
    Tick tick = 0;
    std::optional<Direction> answer;
    bool lapsed = false;
    bool entranced = false;
  };

  void take(const pb::ServerMessage& message, const Arrival& arrival);
  void count_tick(SeatId seat, Applied applied);
  void follow_game(SeatId seat);
  void end_game();
  void ask();
  void take_thought(Tick tick, const Thought& thought);
  void offer_ready(SeatId seat);
  Sight sight() const;

  Loop& loop_;
  Manners manners_;
  Session session_;
  Connection connection_;
  Tally tally_;
  int food_setting_ = 0;
  bool said_ready_ = false;
  bool retired_ = false;
  SeatId seat_ = 0;
  bool in_game_ = false;
  int round_ = 0;
  std::optional<Question> question_;

  std::unique_ptr<Brain> brain_;
  // Lets the worker skip questions that were overtaken, and a thought find out that the bot is gone.
  std::shared_ptr<std::atomic<std::uint64_t>> questions_ = std::make_shared<std::atomic<std::uint64_t>>(0);
  Worker worker_;
};

// A name that the server will take: as much of `base` as leaves room for `suffix`.
std::string bot_name(std::string_view base, std::string_view suffix);

// Keeps one user's default names apart from another's, since a name belongs to the first who uses it.
std::string owner_suffix(std::string_view secret);

}  // namespace snakepit::client::bot
