// Answers the requests of league.proto, on a thread of its own.
#pragma once

#include "server/league/game_scheduler.hpp"
#include "server/league/room_bots.hpp"
#include "server/league/trial_games.hpp"

namespace snakepit::server {

class Leagues final : public LeagueService {
 public:
  struct Parts {
    Executor& executor;
    LeagueStore store;
    JobPool& pool;
    Admission& admission;
    RoomBots* room_bots = nullptr;
    std::function<std::string(const std::string& name)> text_of_map;
    bool alone = true;  // No other server uses the store.
  };

  Leagues(const Parts& parts, std::uint64_t seed);

  void ask(std::string request, LeagueAsker asker, QueryCallback done) override;

 private:
  void handle(const pb::LeagueRequest& request, const LeagueAsker& asker, const QueryCallback& done);
  void add_map_text(pb::RoomSettings& settings) const;
  pb::LeagueReply read(Sql& sql, const pb::LeagueRequest& request, const LeagueAsker& asker);
  pb::LeagueReply write(Sql& sql, const pb::LeagueRequest& request, const LeagueAsker& asker,
                        WallClock::time_point now);
  void run(const pb::RunScript& request, const LeagueAsker& asker, const QueryCallback& done);
  void add_opponent(Sql& sql, const pb::Opponent& opponent, const LeagueAsker& asker, Lineup& lineup);
  void submit(const pb::Submit& request, const LeagueAsker& asker, const QueryCallback& done);
  StoredLeague find_league(Sql& sql, const std::string& name_or_code, const LeagueAsker& asker);
  void charge_for_storing(const LeagueAsker& asker, std::size_t script_bytes);

  Executor& executor_;
  LeagueStore store_;
  JobPool& pool_;
  Admission& admission_;
  RoomBots* room_bots_;
  std::function<std::string(const std::string&)> text_of_map_;
  TrialGames trials_;
  GameScheduler scheduler_;
  std::atomic<int> queued_requests_ = 0;
  std::int64_t script_bytes_ = 0;  // In the store, or a little more.
  Time recount_scripts_at_;
};

}  // namespace snakepit::server
