// Keeps this node's workers in league games: leases jobs from the store, and counts them when they are
// played.
#pragma once

#include "server/league/game_counter.hpp"
#include "server/league/game_planner.hpp"
#include "server/league/job_pool.hpp"
#include "server/league/league_store.hpp"

namespace snakepit::server {

// All calls are on the league thread.
class GameScheduler {
 public:
  // `alone` says that no other server uses the store.
  GameScheduler(LeagueStore& store, JobPool& pool, Executor& executor, bool alone, std::uint64_t seed);

  // There may be work, so it looks soon. Otherwise it looks once a second.
  void wake();
  std::shared_ptr<void> hold_final(LeagueId league) { return planner_.hold_final(league); }

 private:
  void step();
  void exchange_jobs();
  std::shared_ptr<const LeasedJob> prepare(Sql& sql, StoredJob stored);
  void play(const std::shared_ptr<const LeasedJob>& job);
  void drop_old_games();
  int jobs_wanted() const;

  LeagueStore& store_;
  JobPool& pool_;
  Executor& executor_;
  GamePlanner planner_;
  std::unique_ptr<Timer> timer_;
  bool holds_old_leases_;
  bool failing_ = false;
  std::set<std::int64_t> playing_;  // Jobs in the pool.
  std::vector<PlayedJob> played_;   // Not counted yet.
  Time stepped_at_;
  Time renew_at_;
  Time tidy_at_;
};

}  // namespace snakepit::server
