#include "server/store/sqlite_scores.hpp"

#include <algorithm>
#include <cmath>

#include "server/store/ratings.hpp"

namespace snakepit {
namespace {

constexpr std::uint32_t kDefaultStandings = 10;
constexpr std::uint32_t kMaxStandings = 100;
constexpr double kThousandths = 1000;  // Ratings are bound and read as whole numbers of these.

std::int64_t board_of(const saved::Placing& placing) { return placing.kind() == pb::PLAYER_KIND_BOT ? 1 : 0; }

// People are rated against people, and bots against bots.
void rate(Database& database, const Result& result, std::int64_t board) {
  const std::string& mode = result.info.mode();
  std::vector<Contender> contenders;
  for (const saved::Placing& placing : result.placings) {
    if (board_of(placing) != board) continue;
    const std::int64_t rating = database.number(
        "SELECT coalesce(rating, 1000) * 1000 FROM standings WHERE mode = ? AND bots = ? AND player = ?",
        mode, board, placing.player());
    contenders.push_back({placing.player(), static_cast<double>(rating) / kThousandths, placing.merit()});
  }
  if (std::all_of(contenders.begin(), contenders.end(),
                  [&](const Contender& c) { return c.player == contenders.front().player; }))
    return;
  const std::vector<double> changes = rating_changes(contenders);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    database.run(
        "UPDATE standings SET rating = coalesce(rating, 1000) + ? / 1000.0 WHERE mode = ? AND bots = ? AND "
        "player = ?",
        std::int64_t{std::lround(changes[i] * kThousandths)}, mode, board, contenders[i].player);
  }
}

void read_standing(const Rows& row, std::int64_t rank, pb::Standing& out) {
  out.set_rank(static_cast<std::uint32_t>(rank));
  out.set_name(std::string(row.bytes(0)));
  out.set_best(static_cast<std::uint32_t>(row.number(1)));
  out.set_games(static_cast<std::uint32_t>(row.number(2)));
  out.set_wins(static_cast<std::uint32_t>(row.number(3)));
  out.set_rating(static_cast<std::uint32_t>(std::max<std::int64_t>(row.number(4), 0)));
  out.set_replay(row.number(5));
}

}  // namespace

void count_result(Database& database, const Result& result, WallClock::time_point now) {
  const pb::ReplayInfo& info = result.info;
  const std::int64_t seat = info.round() ? std::int64_t{-1} : std::int64_t{info.seat()};
  if (database.run("INSERT OR IGNORE INTO counted VALUES (?, ?, ?, ?, ?)", result.room, info.first_tick(),
                   info.last_tick(), seat, unix_seconds(now)) == 0) {
    return;
  }
  const std::int64_t now_us = std::chrono::duration_cast<Micros>(now.time_since_epoch()).count();
  std::int64_t replay = info.round() ? keep_replay(database, result, now) : 0;
  for (const saved::Placing& placing : result.placings) {
    const std::int64_t best = database.number(
        "INSERT INTO standings (mode, bots, player, best_at, games, wins) VALUES (?1, ?2, ?3, ?4, 1, ?5) "
        "ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + ?5 RETURNING best",
        info.mode(), board_of(placing), placing.player(), now_us, placing.won() ? 1 : 0);
    if (placing.score() <= best) continue;
    if (replay == 0) replay = keep_replay(database, result, now);
    database.run(
        "UPDATE standings SET best = ?, best_at = ?, replay = ? WHERE mode = ? AND bots = ? AND player = ?",
        placing.score(), now_us, replay, info.mode(), board_of(placing), placing.player());
  }
  if (!result.rated) return;
  rate(database, result, 0);
  rate(database, result, 1);
}

pb::Leaderboard read_leaderboard(Database& database, const pb::GetLeaderboard& request,
                                 const std::string& asker) {
  pb::Leaderboard board;
  board.set_mode(request.mode());
  board.set_bots(request.bots());
  const int bots = request.bots() ? 1 : 0;
  Rows top = database.query(
      "SELECT player, best, games, wins, round(rating), (SELECT id FROM replays WHERE id = replay) FROM "
      "standings "
      "WHERE mode = ? AND bots = ? ORDER BY best DESC, best_at, player LIMIT ?",
      request.mode(), bots,
      request.limit() == 0 ? kDefaultStandings : std::min(request.limit(), kMaxStandings));
  for (std::int64_t rank = 1; top.next(); ++rank) read_standing(top, rank, *board.add_standings());

  Rows own = database.query(
      "SELECT player, best, games, wins, round(rating), (SELECT id FROM replays WHERE id = replay), "
      "  (SELECT count(*) FROM standings AS s WHERE s.mode = me.mode AND s.bots = me.bots AND s.best >= "
      "me.best "
      "   AND (s.best > me.best OR (s.best_at, s.player) <= (me.best_at, me.player))) "
      "FROM standings AS me WHERE mode = ? AND bots = ? AND player = ?",
      request.mode(), bots, asker);
  if (own.next()) read_standing(own, own.number(6), *board.mutable_own());
  return board;
}

}  // namespace snakepit
