#include "server/store/sql/scores.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "server/store/sql/daily_runs.hpp"
#include "server/store/sql/ranks.hpp"
#include "server/store/sql/ratings.hpp"
#include "server/store/sql/shared_maps.hpp"

namespace snakepit::server {
namespace {

constexpr std::uint32_t kDefaultStandings = 10;
constexpr std::uint32_t kMaxStandings = 100;

// One player's row on one leaderboard.
using StandingKey = std::tuple<std::string_view, bool, PlayerId>;

struct Tally {
  std::int64_t games = 0;  // These two are to be added.
  std::int64_t wins = 0;
  std::int64_t best = 0;
  std::optional<double> rating;
  bool has_replay = false;
};

using Tallies = std::map<StandingKey, Tally>;

bool is_bot(const saved::Placing& placing) { return placing.kind() == pb::PLAYER_KIND_BOT; }

StandingKey key_of(const Result& result, const saved::Placing& placing) {
  return {result.leaderboard_key(), is_bot(placing), placing.player()};
}

std::vector<const Result*> not_yet_counted(Sql& sql, std::span<const Result> results,
                                           WallClock::time_point now) {
  std::vector<Rows> marks;
  for (const Result& result : results) {
    if (result.provisional) continue;
    const pb::ReplayInfo& info = result.info;
    const std::int64_t seat = info.round() ? std::int64_t{-1} : std::int64_t{info.seat()};
    marks.push_back(sql.run("INSERT INTO counted VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", result.room,
                            info.first_tick(), info.last_tick(), seat, unix_seconds(now)));
  }
  std::vector<const Result*> fresh;
  auto mark = marks.begin();
  for (const Result& result : results) {
    if (result.provisional || mark++->changed() > 0 || result.replay_only) fresh.push_back(&result);
  }
  return fresh;
}

// This locks the rows. Every node takes them in the order of their keys, so none can deadlock.
Tallies add_games(Sql& sql, const std::vector<const Result*>& results, std::int64_t now_us) {
  Tallies tallies;
  for (const Result* result : results) {
    for (const saved::Placing& placing : result->placings) {
      Tally& tally = tallies[key_of(*result, placing)];
      if (result->replay_only || result->provisional) continue;
      ++tally.games;
      tally.wins += placing.won() ? 1 : 0;
    }
  }
  std::vector<std::pair<Tally*, Rows>> asked;
  for (auto& [key, tally] : tallies) {
    const auto& [mode, bots, player] = key;
    asked.emplace_back(&tally, sql.run(R"sql(
      INSERT INTO standings (mode, bots, player, best_at, games, wins) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT (mode, bots, player) DO UPDATE SET games = standings.games + ?5, wins = standings.wins + ?6
      RETURNING best, rating, replay)sql",
                                       mode, bots, player, now_us, tally.games, tally.wins));
  }
  for (auto& [tally, row] : asked) {
    row.next();
    tally->best = row.number(0);
    tally->rating = row.real(1);
    tally->has_replay = row.number(2) != 0;
  }
  return tallies;
}

// People are rated against people, and bots against bots.
void rate(Sql& sql, const Result& result, bool bots, Tallies& tallies) {
  std::vector<Contender> contenders;
  for (const saved::Placing& placing : result.placings) {
    if (is_bot(placing) != bots) continue;
    contenders.push_back({placing.player(), tallies[key_of(result, placing)].rating.value_or(kFirstRating),
                          placing.rank_key(), placing.team()});
  }
  if (std::none_of(contenders.begin(), contenders.end(),
                   [&](const Contender& c) { return are_opponents(c, contenders.front()); }))
    return;
  const std::vector<double> changes = rating_changes(contenders);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::optional<double>& rating = tallies[{result.leaderboard_key(), bots, contenders[i].player}].rating;
    rating = rating.value_or(kFirstRating) + changes[i];
    sql.run("UPDATE standings SET rating = ? WHERE mode = ? AND bots = ? AND player = ?", *rating,
            result.leaderboard_key(), bots, contenders[i].player);
  }
}

// Saves the replay of a life that was counted earlier, if that life is still the player's best. Returns its
// id, or 0.
std::int64_t add_late_replay(Sql& sql, const Result& result, const saved::Placing& placing, Tally& tally,
                             WallClock::time_point now) {
  if (tally.best == 0 || placing.score() != tally.best || std::exchange(tally.has_replay, true)) return 0;
  const std::int64_t replay = save_replay(sql, result, now);
  sql.run("UPDATE standings SET replay = ? WHERE mode = ? AND bots = ? AND player = ?", replay,
          result.leaderboard_key(), is_bot(placing), placing.player());
  return replay;
}

void read_standing(const Rows& row, std::int64_t rank, pb::Standing& out) {
  out.set_rank(static_cast<std::uint32_t>(rank));
  out.set_name(std::string(row.bytes(0)));
  out.set_best(static_cast<std::uint32_t>(row.number(1)));
  out.set_games(static_cast<std::uint32_t>(row.number(2)));
  out.set_wins(static_cast<std::uint32_t>(row.number(3)));
  out.set_rating(static_cast<std::uint32_t>(std::lround(std::max(row.real(4).value_or(0), 0.0))));
  out.set_replay(row.number(5));
}

}  // namespace

void count_results(Sql& sql, std::span<const Result> results, WallClock::time_point now) {
  const std::int64_t now_us = std::chrono::duration_cast<Micros>(now.time_since_epoch()).count();
  std::vector<const Result*> fresh = not_yet_counted(sql, results, now);
  std::erase_if(fresh, [&](const Result* result) {
    if (result->daily) return !settle_attempt(sql, *result);
    return !result->placings.empty() && is_board_of_deleted_map(sql, result->leaderboard);
  });
  Tallies tallies = add_games(sql, fresh, now_us);
  for (const Result* result : fresh) {
    std::int64_t replay =
        result->info.round() || result->info.private_room() ? save_replay(sql, *result, now) : 0;
    for (const saved::Placing& placing : result->placings) {
      Tally& tally = tallies[key_of(*result, placing)];
      if (result->replay_only) {
        replay = add_late_replay(sql, *result, placing, tally, now);
        continue;
      }
      if (placing.score() <= tally.best) continue;
      tally.best = placing.score();
      if (replay == 0) replay = save_replay(sql, *result, now);
      tally.has_replay = replay != 0;
      sql.run(
          "UPDATE standings SET best = ?, best_at = ?, replay = ? WHERE mode = ? AND bots = ? AND player = ?",
          tally.best, now_us, replay, result->leaderboard_key(), is_bot(placing), placing.player());
    }
    if (replay == 0 && result->for_its_player) save_recent_life(sql, *result, now);
    if (!result->rated) continue;
    rate(sql, *result, false, tallies);
    rate(sql, *result, true, tallies);
  }
}

void drop_leaderboard(Sql& sql, std::string_view key) {
  std::set<std::int64_t> replays;
  for (Rows removed = sql.run("DELETE FROM standings WHERE mode = ? RETURNING replay", key); removed.next();)
    replays.insert(removed.number(0));
  replays.erase(0);
  for (const std::int64_t replay : replays) drop_replay(sql, replay);
}

pb::Leaderboard read_leaderboard(Sql& sql, const pb::GetLeaderboard& request, PlayerId asker) {
  const std::uint32_t limit =
      request.limit() == 0 ? kDefaultStandings : std::min(request.limit(), kMaxStandings);
  Rows top = sql.run(R"sql(
    SELECT (SELECT name FROM players WHERE id = player), best, games, wins, rating,
      (SELECT id FROM replays WHERE id = replay)
    FROM standings WHERE mode = ? AND bots = ? AND best > 0 AND player NOT IN (SELECT player FROM banned_players)
    ORDER BY best DESC, best_at, player LIMIT ?)sql",
                     request.mode(), request.bots(), limit);
  Rows own = sql.run(R"sql(
    SELECT (SELECT name FROM players WHERE id = player), best, games, wins, rating,
      (SELECT id FROM replays WHERE id = replay), best_at
    FROM standings WHERE mode = ? AND bots = ? AND player = ?)sql",
                     request.mode(), request.bots(), asker);
  pb::Leaderboard board;
  board.set_mode(request.mode());
  board.set_bots(request.bots());
  for (std::int64_t rank = 1; top.next(); ++rank) read_standing(top, rank, *board.add_standings());
  if (!own.next()) return board;
  const std::int64_t best = own.number(1);
  const std::int64_t rank =
      best > 0 ? rank_of(sql, {request.mode(), request.bots()}, {-best, own.number(6), asker}) : 0;
  read_standing(own, rank, *board.mutable_own());
  return board;
}

void add_standing_above(Sql& sql, pb::Leaderboard& board) {
  Rows above = sql.run(R"sql(
    SELECT (SELECT name FROM players WHERE id = player), best, games, wins, rating,
      (SELECT id FROM replays WHERE id = replay), best_at, player
    FROM standings WHERE mode = ? AND bots = ? AND best > ? AND player NOT IN (SELECT player FROM banned_players)
    ORDER BY best, best_at DESC, player DESC LIMIT 1)sql",
                       board.mode(), board.bots(), board.own().best());
  if (!above.next()) return;
  const RankKey key{-above.number(1), above.number(6), static_cast<PlayerId>(above.number(7))};
  read_standing(above, rank_of(sql, {board.mode(), board.bots()}, key), *board.mutable_above());
}

}  // namespace snakepit::server
