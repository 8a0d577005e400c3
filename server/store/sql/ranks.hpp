// A player's rank on a leaderboard, in time that does not grow with the number of players ahead.
//
// rank_blocks cuts each board into runs of about a thousand standings, and holds each run's last key and
// size. A rank is the sum of the sizes ahead, plus a count within one run. Commits do not touch rank_blocks,
// so nodes never wait for each other there: triggers append to rank_changes, and fold_rank_changes() applies
// that log later. Readers add the log, so ranks are always exact.
#pragma once

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

struct BoardId {
  std::string mode;
  bool bots = false;

  friend auto operator<=>(const BoardId&, const BoardId&) = default;
};

// A board is in the order of these keys.
struct RankKey {
  std::int64_t negated_best = 0;
  std::int64_t best_at = 0;
  PlayerId player = 0;

  friend auto operator<=>(const RankKey&, const RankKey&) = default;
};

// From 1, for a standing with a score above 0. Banned players are not counted.
std::int64_t rank_of(Sql& sql, const BoardId& board, const RankKey& key);

// Applies a bounded part of the log. Only one connection may do this at a time.
void fold_rank_changes(Sql& sql);

// Builds rank_blocks afresh and empties the log, after a migration or a bulk insert.
extern const char* const kRebuildRanksScript;

}  // namespace snakepit::server
