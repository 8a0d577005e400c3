// The tables of scores, replay segments and replays, in either database. The caller holds the transaction.
#pragma once

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

constexpr std::chrono::minutes kRetentionPeriod{1};
constexpr std::chrono::days kCountedLifetime{7};
constexpr std::chrono::days kQuarantineLifetime{30};
constexpr int kMaxForgottenAtOnce = 10'000;

void count_results(Sql& sql, std::span<const Result> results, WallClock::time_point now);
pb::Leaderboard read_leaderboard(Sql& sql, const pb::GetLeaderboard& request, const std::string& asker);

// Adds the write's replay segments, and drops those that its checkpoints no longer need.
void write_segments(Sql& sql, const Write& write);
// Copies the replay from the room's segments. Returns its id, or 0 if nothing was recorded.
std::int64_t save_replay(Sql& sql, const Result& result, WallClock::time_point now);
pb::ReplayList list_replays(Sql& sql, const pb::ListReplays& request, const std::string& asker);
std::optional<pb::ReplayChunk> read_replay_chunk(Sql& sql, const pb::GetReplay& request,
                                                 const std::string& asker);
void drop_replay(Sql& sql, std::int64_t id);
// For a name that is released, so that its next owner cannot watch the last one's private replays.
void forget_replay_viewer(Sql& sql, const std::string& name);
// Oldest first, a bounded number a call. Returns whether there are more to drop.
bool drop_old_replays(Sql& sql, const Retention& retention, WallClock::time_point now);

// Counts the replays, and reports incomplete replays and quarantined rooms.
void inspect_tables(Sql& sql, Inspection& found);

}  // namespace snakepit::server
