// Queues the games that leagues need: those that place a bot, and the round robin after a deadline.
#pragma once

#include <map>
#include <memory>

#include "common/contest/pairing.hpp"
#include "common/grid/random.hpp"
#include "server/store/leagues/job_table.hpp"

namespace snakepit::server {

// The caller holds the transaction.
class GamePlanner {
 public:
  GamePlanner(int workers, std::uint64_t seed) : workers_(workers), random_{seed} {}

  static bool has_work(Sql& sql, WallClock::time_point now);
  // Queues about that many jobs, or as many as are needed.
  void plan(Sql& sql, int jobs, WallClock::time_point now);
  // That league's round robin does not begin while the result lives.
  std::shared_ptr<void> hold_final(LeagueId league);

 private:
  struct RoundRobin {
    std::int64_t seed = 0;
    std::vector<PlayerId> players;
    std::vector<contest::Pairing> games;
  };

  int plan_for_bot(Sql& sql, LeagueEntry bot, int most);
  int plan_final(Sql& sql, StoredLeague league, int most, WallClock::time_point now);
  void begin_final(Sql& sql, StoredLeague& league);
  const RoundRobin& round_robin_of(Sql& sql, const StoredLeague& league);
  StoredJob new_job(const StoredLeague& league, PlayerId player);
  std::uint32_t new_seed();

  int workers_;
  Random random_;
  std::map<LeagueId, std::weak_ptr<void>> holds_;
  std::map<LeagueId, RoundRobin> round_robins_;  // Any node can work these out again from the store.
};

}  // namespace snakepit::server
