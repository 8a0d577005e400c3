// One seat, played by a Controller. The controller runs on its own thread, so it delays no ping and no other
// bot.
#pragma once

#include <atomic>

#include "client/bot/play/worker.hpp"
#include "client/net/connection.hpp"
#include "client/session/session.hpp"
#include "common/contest/controller.hpp"

namespace snakepit::client::bot {

struct BotStats {
  int moves = 0;
  int missed = 0;  // Moves for which the answer was late or bad.
  int meals = 0;
  int deaths = 0;
  int wins = 0;
  int best_score = 0;
};

class Bot {
 public:
  // The caller has run controller->start(), which gave `started`. The loop must outlive the bot.
  Bot(Loop& loop, const Destination& server, Identity identity, std::unique_ptr<Controller> controller,
      const Decision& started);
  ~Bot() { leave(); }

  // As Session's, and before the bot acts on the message.
  std::function<void(const pb::ServerMessage&, const Arrival&)> on_message;
  // The text names the tick that the controller saw. After a fatal error the snake goes straight on.
  std::function<void(const std::string& moment, const Decision&)> on_decision;
  // A line on a death or a forgiven reversal.
  std::function<void(const std::string& moment, const std::string& line)> on_note;

  void leave();

  Session& session() { return session_; }
  const BotStats& stats() const { return stats_; }

 private:
  struct MoveRequest {
    Tick tick = 0;
    std::optional<Direction> answer;
    bool failed = false;
    bool entranced = false;
  };

  void take(const pb::ServerMessage& message, const Arrival& arrival);
  void count_tick(SeatId seat, Applied applied);
  void follow_game(SeatId seat);
  void end_game();
  void ask();
  void on_move_decided(Tick tick, const std::string& moment, const Decision& decision);
  void report_death(const Death& death);
  void take_shout(const pb::Shout& shout);
  void send_shout();
  void offer_ready(SeatId seat);
  // Calls `job` on the controller's thread, with a copy of what the bot sees now.
  void post_to_controller(std::function<void(const Observation&)> job);
  // From the controller's thread. It is dropped if the bot is gone by then.
  void post_back(std::function<void()> action);

  Loop& loop_;
  Session session_;
  Connection connection_;
  BotStats stats_;
  GameContext game_;
  std::optional<Shout> shout_;                   // Its own latest.
  std::array<std::string, kMaxSeats> shouters_;  // Whose shouts game_ holds.
  bool said_ready_ = false;
  bool stopped_ = false;
  SeatId seat_ = 0;
  bool in_game_ = false;
  int round_ = 0;
  std::optional<MoveRequest> move_request_;

  std::unique_ptr<Controller> controller_;
  // Counts move requests, so that the worker can skip outdated ones. Expires with the bot.
  std::shared_ptr<std::atomic<std::uint64_t>> request_count_ =
      std::make_shared<std::atomic<std::uint64_t>>(0);
  Worker worker_;
};

// A name that the server will take: as much of `base` as leaves room for `suffix`.
std::string bot_name(std::string_view base, std::string_view suffix);

// The profile's secret or, if none can be saved, one for this run.
std::string bot_secret();

Identity bot_identity(const std::string& name, const std::string& secret);

// Makes default names unique to this user, since a name belongs to its first user.
std::string owner_suffix(std::string_view secret);

}  // namespace snakepit::client::bot
