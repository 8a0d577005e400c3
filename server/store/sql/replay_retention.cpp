// Which replays are dropped. Those of each board's top ten never expire. Those of a mode's are also the last
// to be dropped for size; other boards have no such right, because players can make them at will.
#include <map>
#include <set>

#include "server/store/sql/replays.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxDroppedAtOnce = 2000;
constexpr std::int64_t kMaxBytesDroppedAtOnce = 64 << 20;

struct TopTens {
  std::set<std::int64_t> all;
  std::set<std::int64_t> of_modes;
};

// Steps from board to board along the index, so that the size of the boards does not matter.
TopTens replays_of_top_tens(Sql& sql) {
  Rows boards = sql.run(R"sql(
    WITH RECURSIVE boards (name) AS (
      SELECT (SELECT mode FROM standings ORDER BY mode LIMIT 1) UNION ALL
      SELECT (SELECT mode FROM standings WHERE mode > name ORDER BY mode LIMIT 1) FROM boards WHERE name IS NOT NULL)
    SELECT name FROM boards WHERE name IS NOT NULL)sql");
  std::vector<std::pair<bool, Rows>> asked;
  while (boards.next()) {
    const bool is_mode = boards.bytes(0).find(':') == std::string_view::npos;
    for (const bool bots : {false, true}) {
      asked.emplace_back(is_mode, sql.run("SELECT replay FROM standings WHERE mode = ? AND bots = ? "
                                          "ORDER BY best DESC, best_at, player LIMIT 10",
                                          boards.bytes(0), bots));
    }
  }
  TopTens replays;
  for (auto& [is_mode, top] : asked) {
    while (top.next()) {
      replays.all.insert(top.number(0));
      if (is_mode) replays.of_modes.insert(top.number(0));
    }
  }
  return replays;
}

// One call's worth of dropping.
class ReplayDropper {
 public:
  ReplayDropper(Sql& sql, std::int64_t excess) : sql_(sql), excess_(excess), top_(replays_of_top_tens(sql)) {}

  bool exhausted() const { return dropped_ >= kMaxDroppedAtOnce || dropped_bytes_ >= kMaxBytesDroppedAtOnce; }

  void drop_expired(std::int64_t cutoff) {
    Rows oldest = sql_.run("SELECT id, bytes, ended_at FROM replays ORDER BY id LIMIT ?",
                           kMaxDroppedAtOnce + top_.all.size());
    while (!exhausted() && oldest.next()) {
      if (top_.all.contains(oldest.number(0))) continue;
      if (oldest.number(2) >= cutoff) return;
      drop(oldest);
    }
  }

  // Takes the oldest replay of whoever stores most, again and again.
  void drop_from_largest_shares() {
    if (!must_drop()) return;
    struct Share {
      PlayerId payer;
      std::optional<Rows> oldest;
    };
    std::multimap<std::int64_t, Share, std::greater<>> by_bytes;
    Rows largest = sql_.run(
        "SELECT payer, CAST(sum(bytes) AS BIGINT) FROM replays GROUP BY payer ORDER BY 2 DESC LIMIT ?",
        kMaxDroppedAtOnce + top_.of_modes.size());
    while (largest.next())
      by_bytes.emplace(largest.number(1), Share{static_cast<PlayerId>(largest.number(0))});
    while (must_drop() && !by_bytes.empty()) {
      auto node = by_bytes.extract(by_bytes.begin());
      Share& share = node.mapped();
      if (!share.oldest)
        share.oldest = sql_.run("SELECT id, bytes FROM replays WHERE payer = ? ORDER BY id LIMIT ?",
                                share.payer, kMaxDroppedAtOnce + top_.of_modes.size());
      if (!share.oldest->next()) continue;
      if (!top_.of_modes.contains(share.oldest->number(0))) drop(*share.oldest);
      node.key() -= share.oldest->number(1);
      by_bytes.insert(std::move(node));
    }
  }

  void drop_top_tens() {
    for (const std::int64_t id : top_.of_modes) {
      if (!must_drop()) return;
      if (Rows row = sql_.run("SELECT id, bytes FROM replays WHERE id = ?", id); row.next()) drop(row);
    }
  }

 private:
  bool must_drop() const { return excess_ > 0 && !exhausted(); }

  // The row has the id and the bytes.
  void drop(const Rows& row) {
    drop_replay(sql_, row.number(0));
    excess_ -= row.number(1);
    dropped_bytes_ += row.number(1);
    ++dropped_;
  }

  Sql& sql_;
  std::int64_t excess_;
  TopTens top_;
  std::size_t dropped_ = 0;
  std::int64_t dropped_bytes_ = 0;
};

}  // namespace

bool drop_old_replays(Sql& sql, const Retention& retention, WallClock::time_point now) {
  const std::int64_t cutoff = unix_seconds(now - retention.replay_age);
  const std::int64_t excess =
      sql.number("SELECT CAST(sum(bytes) AS BIGINT) FROM replays") - retention.replay_bytes;
  if (excess <= 0 && sql.number("SELECT ended_at < ? FROM replays ORDER BY id LIMIT 1", cutoff) == 0)
    return false;
  ReplayDropper dropper(sql, excess);
  dropper.drop_expired(cutoff);
  dropper.drop_from_largest_shares();
  dropper.drop_top_tens();
  return dropper.exhausted();
}

}  // namespace snakepit::server
