// The queue of league games, which every node takes from. The caller holds the transaction.
#pragma once

#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

// A few games that one worker plays in a row.
struct StoredJob {
  std::int64_t id = 0;
  LeagueId league = 0;
  PlayerId player = 0;        // For whose sake it is played.
  std::int64_t revision = 0;  // The league's, when it was queued.
  int tries = 0;
  pb::RunResult games;  // Each with its seed and its sides' players.
};

void queue_job(Sql& sql, const StoredJob& job);
// Those that nobody holds, or whose holder has gone silent.
std::vector<StoredJob> lease_jobs(Sql& sql, int most, WallClock::time_point now);
// Call it well within kJobLease.
constexpr Seconds kJobLease{15};
void renew_job(Sql& sql, std::int64_t job, WallClock::time_point now);
// For a single server as it starts.
void release_all_jobs(Sql& sql);
// True for only one caller, who then counts its games in the same transaction.
bool take_job_off(Sql& sql, std::int64_t job);

int count_free_jobs(Sql& sql, WallClock::time_point now);
// With player 0, all of the league's.
int count_jobs(Sql& sql, LeagueId league, PlayerId player);

}  // namespace snakepit::server
