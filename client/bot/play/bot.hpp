// One seat, played by a Controller. The controller runs on its own thread, so it delays no ping and no other
// bot.
#pragma once

#include <asio/thread_pool.hpp>
#include <atomic>

#include "client/net/connection.hpp"
#include "client/session/session.hpp"
#include "common/contest/controller.hpp"

namespace snakepit::client::bot::play {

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
  Bot(Loop& loop, const Destination& server, Identity identity,
      std::unique_ptr<contest::Controller> controller, const contest::Decision& started);
  ~Bot();

  // As Session's, and before the bot acts on the message.
  std::function<void(const pb::ServerMessage&, const Arrival&)> on_message;
  // The text names the tick that the controller saw. After a fatal error the snake goes straight on.
  std::function<void(const std::string& moment, const contest::Decision&)> on_decision;
  // A line on a death or a forgiven reversal.
  std::function<void(const std::string& moment, const std::string& line)> on_note;

  void leave();

  Session& session() { return session_; }
  const BotStats& stats() const { return stats_; }

 private:
  enum class State { BetweenGames, InGame, Left };

  struct MoveRequest {
    Tick tick = 0;
    std::optional<Direction> answer;
    bool failed = false;
    bool entranced = false;
  };

  void handle(const pb::ServerMessage& message, const Arrival& arrival);
  void count_tick(SeatId seat, Applied applied);
  void follow_game(SeatId seat);
  void end_game();
  void request_move();
  void on_move_decided(Tick tick, const std::string& moment, const contest::Decision& decision);
  void report_death(const Death& death);
  void handle_shout(const pb::Shout& shout);
  void send_shout();
  void send_ready(SeatId seat);
  // Calls `job` on the controller's thread, with a copy of what the bot sees now.
  void post_to_controller(std::function<void(const contest::Observation&)> job);
  // From the controller's thread. It is dropped if the bot is gone by then.
  void post_back(std::function<void()> action);

  Loop& loop_;
  Session session_;
  Connection connection_;
  BotStats stats_;
  contest::GameContext game_;
  std::optional<contest::Shout> shout_;          // This bot's latest.
  std::array<std::string, kMaxSeats> shouters_;  // By seat, the authors of game_.shouts.
  State state_ = State::BetweenGames;
  SeatId seat_ = 0;
  int round_ = 0;
  std::optional<MoveRequest> move_request_;

  std::unique_ptr<contest::Controller> controller_;
  // Counts move requests, so that the controller's thread can skip outdated ones. Expires with the bot.
  std::shared_ptr<std::atomic<std::uint64_t>> request_count_ =
      std::make_shared<std::atomic<std::uint64_t>>(0);
  asio::thread_pool controller_thread_{1};
};

}  // namespace snakepit::client::bot::play
