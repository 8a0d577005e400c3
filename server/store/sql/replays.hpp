// The tables of replay segments and replays, in either database. The caller holds the transaction.
#pragma once

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

// Adds the write's replay segments, and drops those that its checkpoints no longer need.
void write_segments(Sql& sql, const Write& write);
// Copies the replay from the room's segments. Returns its id, or 0 if nothing was recorded.
std::int64_t save_replay(Sql& sql, const Result& result, WallClock::time_point now);
// For a life that no leaderboard refers to. It is not in everyone's list, and only a player's last 20 are
// kept.
void save_recent_life(Sql& sql, const Result& result, WallClock::time_point now);
pb::ReplayList list_replays(Sql& sql, const pb::ListReplays& request, PlayerId asker);
std::optional<pb::ReplayChunk> read_replay_chunk(Sql& sql, const pb::GetReplay& request, PlayerId asker);
// The whole file as it is stored. Empty if there is none.
std::string read_replay_file(Sql& sql, std::int64_t id);
void write_replay_pieces(Sql& sql, std::int64_t id, std::string_view file);
void drop_replay(Sql& sql, std::int64_t id);
// Drops those past their age and, while the rest take too much, the oldest of whoever stores most. A bounded
// number a call. Returns whether there are more to drop.
bool drop_old_replays(Sql& sql, const Retention& retention, WallClock::time_point now);

}  // namespace snakepit::server
