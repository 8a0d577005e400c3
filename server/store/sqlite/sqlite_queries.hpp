// Clients' queries, which both of a server's connections can answer.
#pragma once

#include "server/store/sql/daily_runs.hpp"
#include "server/store/sql/scores.hpp"
#include "server/store/sqlite/sqlite.hpp"

namespace snakepit::server {

// `Interface` is Store or LocalReader.
template <typename Interface>
class SqliteQueries : public Interface {
 public:
  pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, PlayerId asker) override {
    return database().ask([&] {
      return is_daily_leaderboard(request.mode())
                 ? read_daily_leaderboard(database(), request, asker, wall_time())
                 : read_leaderboard(database(), request, asker);
    });
  }

  pb::ReplayList replays(const pb::ListReplays& request, PlayerId asker) override {
    return list_replays(database(), request, asker);
  }

  std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request, PlayerId asker) override {
    return read_replay_chunk(database(), request, asker);
  }

 private:
  virtual Database& database() = 0;
  virtual WallClock::time_point wall_time() const = 0;
};

}  // namespace snakepit::server
