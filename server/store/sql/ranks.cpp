#include "server/store/sql/ranks.hpp"

#include <set>

namespace snakepit::server {
namespace {

constexpr std::int64_t kMaxBlockSize = 2000;
constexpr int kMaxChangesFoldedAtOnce = 500;

RankKey rank_key_in(const Rows& row) {
  return {row.number(0), row.number(1), static_cast<PlayerId>(row.number(2))};
}

// The last key of the block before the one that holds `key`, or else a key ahead of every standing.
RankKey previous_block_end(Sql& sql, const BoardId& board, const RankKey& key) {
  Rows block = sql.run(R"sql(
    SELECT negated_best, best_at, player FROM rank_blocks
    WHERE mode = ? AND bots = ? AND (negated_best, best_at, player) < (?, ?, ?)
    ORDER BY negated_best DESC, best_at DESC, player DESC LIMIT 1)sql",
                       board.mode, board.bots, key.negated_best, key.best_at, key.player);
  return block.next() ? rank_key_in(block) : RankKey{-INT64_MAX};
}

struct RankCounts {
  std::int64_t before_block;  // Standings in the blocks before the key's.
  std::int64_t in_block;      // Standings in the key's block, up to and including the key.
  std::int64_t unfolded;      // The part of `in_block` that is still in the log.
};

// One statement, so that all its counts see the same commits. The index of standings has `best` descending
// and the rest ascending, so the span between two keys takes three ranges.
RankCounts count_up_to(Sql& sql, const BoardId& board, const RankKey& key) {
  const RankKey start = previous_block_end(sql, board, key);
  const bool same_score = start.negated_best == key.negated_best;
  Rows counts = sql.run(R"sql(
    SELECT
      (SELECT CAST(sum(size) AS BIGINT) FROM rank_blocks
       WHERE mode = ?1 AND bots = ?2 AND (negated_best, best_at, player) <= (?3, ?4, ?5)),
      (SELECT CAST(sum(change) AS BIGINT) FROM rank_changes
       WHERE mode = ?1 AND bots = ?2 AND (negated_best, best_at, player) <= (?3, ?4, ?5)),
      (SELECT CAST(sum(change) AS BIGINT) FROM rank_changes
       WHERE mode = ?1 AND bots = ?2 AND (negated_best, best_at, player) <= (?6, ?7, ?8)),
      (SELECT count(*) FROM standings WHERE mode = ?1 AND bots = ?2 AND best = -?3
       AND (best_at, player) > (?4, ?5) AND (best_at, player) <= (?9, ?8))
      + (SELECT count(*) FROM standings WHERE mode = ?1 AND bots = ?2 AND best < -?3 AND best > -?6)
      + (SELECT count(*) FROM standings WHERE mode = ?1 AND bots = ?2 AND best = -?6 AND ?3 <> ?6
         AND (best_at, player) <= (?7, ?8)))sql",
                        board.mode, board.bots, start.negated_best, start.best_at, start.player,
                        key.negated_best, key.best_at, key.player, same_score ? key.best_at : INT64_MAX);
  counts.next();
  return {counts.number(0) + counts.number(1), counts.number(3), counts.number(2) - counts.number(1)};
}

// Adds to the size of the block that holds `key`. Returns that block's last key and new size.
Rows resize_block(Sql& sql, const BoardId& board, const RankKey& key, std::int64_t change) {
  return sql.run(R"sql(
    UPDATE rank_blocks SET size = size + ?6 WHERE mode = ?1 AND bots = ?2 AND (negated_best, best_at, player) = (
      SELECT negated_best, best_at, player FROM rank_blocks
      WHERE mode = ?1 AND bots = ?2 AND (negated_best, best_at, player) >= (?3, ?4, ?5)
      ORDER BY negated_best, best_at, player LIMIT 1)
    RETURNING negated_best, best_at, player, size)sql",
                 board.mode, board.bots, key.negated_best, key.best_at, key.player, change);
}

void add_block(Sql& sql, const BoardId& board, const RankKey& last, std::int64_t size) {
  sql.run("INSERT INTO rank_blocks VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", board.mode, board.bots,
          last.negated_best, last.best_at, last.player, size);
}

void split_block_after(Sql& sql, const BoardId& board, const RankKey& key) {
  const RankCounts counts = count_up_to(sql, board, key);
  const std::int64_t size = counts.in_block - counts.unfolded;
  resize_block(sql, board, key, -size);
  add_block(sql, board, key, size);
}

void drop_blocks_if_empty(Sql& sql, const BoardId& board) {
  sql.run(R"sql(
    DELETE FROM rank_blocks WHERE mode = ?1 AND bots = ?2
      AND NOT EXISTS (SELECT 1 FROM standings WHERE mode = ?1 AND bots = ?2)
      AND NOT EXISTS (SELECT 1 FROM rank_changes WHERE mode = ?1 AND bots = ?2))sql",
          board.mode, board.bots);
}

}  // namespace

// Each board ends with a block whose key is that of a score of 0, which no ranked standing reaches.
const char* const kRebuildRanksScript = R"sql(
DELETE FROM rank_changes;
DELETE FROM rank_blocks;
INSERT INTO rank_blocks SELECT mode, bots, -best, best_at, player, 1000 FROM (
  SELECT mode, bots, best, best_at, player,
    row_number() OVER (PARTITION BY mode, bots ORDER BY best DESC, best_at, player) AS place
  FROM standings WHERE best > 0) AS ranked WHERE place % 1000 = 0;
INSERT INTO rank_blocks SELECT mode, bots, 0, 0, 0, count(*) % 1000 FROM standings WHERE best > 0 GROUP BY mode, bots;
)sql";

std::int64_t rank_of(Sql& sql, const BoardId& board, const RankKey& key) {
  Rows banned_ahead = sql.run(R"sql(
    SELECT count(*) FROM banned_players AS banned WHERE (
      SELECT (-best, best_at, player) < (?3, ?4, ?5) FROM standings
      WHERE mode = ?1 AND bots = ?2 AND player = banned.player))sql",
                              board.mode, board.bots, key.negated_best, key.best_at, key.player);
  const RankCounts counts = count_up_to(sql, board, key);
  banned_ahead.next();
  return counts.before_block + counts.in_block - banned_ahead.number(0);
}

void fold_rank_changes(Sql& sql) {
  struct Change {
    BoardId board;
    RankKey key;
    Rows block;
  };
  Rows log = sql.run(R"sql(
    DELETE FROM rank_changes WHERE id IN (SELECT id FROM rank_changes ORDER BY id LIMIT ?)
    RETURNING negated_best, best_at, player, mode, bots, change)sql",
                     kMaxChangesFoldedAtOnce);
  std::set<BoardId> boards;
  std::set<BoardId> shrunk;
  std::vector<Change> additions;
  while (log.next()) {
    const BoardId board{std::string(log.bytes(3)), log.number(4) != 0};
    if (boards.insert(board).second) add_block(sql, board, {}, 0);
    const Rows block = resize_block(sql, board, rank_key_in(log), log.number(5));
    if (log.number(5) > 0) additions.push_back({board, rank_key_in(log), block});
    if (log.number(5) < 0) shrunk.insert(board);
  }
  for (const BoardId& board : shrunk) drop_blocks_if_empty(sql, board);
  // A block that grew too large is split at the key that took it over the limit.
  std::set<std::pair<BoardId, RankKey>> split;
  for (Change& addition : additions) {
    if (!addition.block.next() || addition.block.number(3) <= kMaxBlockSize) continue;
    const RankKey last = rank_key_in(addition.block);
    if (addition.key != last && split.emplace(addition.board, last).second)
      split_block_after(sql, addition.board, addition.key);
  }
}

}  // namespace snakepit::server
