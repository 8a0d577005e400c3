// The tables of the daily course, in either database. The caller holds the transaction.
//
// A run that counts has a row in `daily_runs` from its room's first checkpoint on, so a crash cannot part an
// attempt from the game that it was spent on. If the room is lost before the run ends, the attempt is free
// again.
#pragma once

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

NextRun read_next_run(Sql& sql, PlayerId player, WallClock::time_point now);

// Call it before count_results().
void write_started_runs(Sql& sql, const Write& write);
// Whether the result's room holds its attempt: of two rooms that began the same one, only the first does.
// Unless the result is provisional, the attempt is then finished.
bool settle_attempt(Sql& sql, const Result& result);

// For a key that is_daily_leaderboard().
pb::Leaderboard read_daily_leaderboard(Sql& sql, pb::GetLeaderboard request, PlayerId asker,
                                       WallClock::time_point now);

void inspect_daily_tables(Sql& sql, Inspection& found);

}  // namespace snakepit::server
