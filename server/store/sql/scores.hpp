// The tables of scores, in either database. The caller holds the transaction. The column `mode` holds a
// leaderboard's key: a mode's name, or a kind and a value, such as "daily:2027-01-31".
#pragma once

#include "server/store/sql/replays.hpp"
#include "server/store/sql/sql.hpp"

namespace snakepit::server {

constexpr std::chrono::minutes kRetentionPeriod{1};
constexpr std::chrono::days kCountedLifetime{7};
constexpr std::chrono::days kQuarantineLifetime{30};
constexpr int kMaxForgottenAtOnce = 10'000;
constexpr int kMaxRoomsDroppedAtOnce = 200;

void count_results(Sql& sql, std::span<const Result> results, WallClock::time_point now);
pb::Leaderboard read_leaderboard(Sql& sql, const pb::GetLeaderboard& request, PlayerId asker);
// Sets `above` to the lowest standing with a higher score than `own`, if there is one.
void add_standing_above(Sql& sql, pb::Leaderboard& board);
// Deletes the standings of people and of bots, and their replays.
void drop_leaderboard(Sql& sql, std::string_view key);

// Counts players and replays, and reports incomplete replays and quarantined rooms.
void inspect_tables(Sql& sql, Inspection& found);

}  // namespace snakepit::server
