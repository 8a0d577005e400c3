// The tables of scores and replays. The caller holds the transaction.
#pragma once

#include "server/store/sqlite.hpp"
#include "server/store/sqlite_store.hpp"

namespace snakepit {

void count_result(Database& database, const Result& result, WallClock::time_point now);
pb::Leaderboard read_leaderboard(Database& database, const pb::GetLeaderboard& request,
                                 const std::string& asker);

// Cuts it from the room's reels. Returns its id, or 0 if nothing was recorded.
std::int64_t keep_replay(Database& database, const Result& result, WallClock::time_point now);
pb::ReplayList list_replays(Database& database, const pb::ListReplays& request);
std::optional<pb::ReplayChunk> read_replay_chunk(Database& database, const pb::GetReplay& request);
// Oldest first, a bounded number a call. Returns whether there are more to drop.
bool drop_old_replays(Database& database, const Retention& retention, WallClock::time_point now);

inline std::int64_t unix_seconds(WallClock::time_point time) { return WallClock::to_time_t(time); }

}  // namespace snakepit
