// The games that a player waits for: Run, Ask, and the trial of a Submit.
#pragma once

#include <list>

#include "server/league/bot_games.hpp"
#include "server/league/job_pool.hpp"
#include "server/session/league_service.hpp"

namespace snakepit::server {

// All calls and callbacks are on the league thread. Each call may throw Refusal. Later refusals go to `done`.
class TrialGames {
 public:
  TrialGames(JobPool& pool, Executor& executor) : pool_(pool), executor_(executor) {}

  enum class Cancellable : bool { No, Yes };
  using Played = std::function<void(pb::RunResult)>;
  // The lineup's first entry is the asker's. It moves one seat on for each game, as RunScript says.
  void play(Lineup lineup, const pb::RunScript& which, const LeagueAsker& asker, const QueryCallback& done,
            Played played, Cancellable cancellable = Cancellable::Yes);
  void ask(const pb::AskScript& question, const LeagueAsker& asker, const QueryCallback& done);

 private:
  struct Request {
    PlayerId player = 0;
    std::string address;
    QueryCallback done;
    Cancellable cancellable = Cancellable::Yes;
    std::stop_source ended;
  };

  std::shared_ptr<Request> begin(const LeagueAsker& asker, const QueryCallback& done);
  // `play` runs on a worker's thread. It returns what to do on the league thread, or nothing if it was
  // stopped.
  void submit(const std::shared_ptr<Request>& request,
              std::function<Task(worker::Runner&, const std::stop_token&)> play);
  void end(const std::shared_ptr<Request>& request);

  JobPool& pool_;
  Executor& executor_;
  std::list<std::shared_ptr<Request>> requests_;  // Oldest first.
};

}  // namespace snakepit::server
