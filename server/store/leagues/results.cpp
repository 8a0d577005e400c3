#include "server/store/leagues/results.hpp"

#include <algorithm>

namespace snakepit::server {
namespace {

constexpr double kSmallestMoveCharted = 8;
constexpr int kMostPointsCharted = 300;

contest::HeadToHead record_in(const Rows& row, int column) {
  const auto count = [&](int offset) { return static_cast<int>(row.number(column + offset)); };
  return {count(0), count(1), count(2)};
}

}  // namespace

std::vector<LeagueEntry> unsettled_bots(Sql& sql, int most) {
  std::vector<LeagueEntry> bots;
  for (Rows rows = sql.run("SELECT " SNAKEPIT_ENTRY_COLUMNS
                           " FROM league_entries AS e WHERE settled = 0 ORDER BY spent_ms LIMIT ?",
                           most);
       rows.next();) {
    bots.push_back(entry_in(rows));
  }
  return bots;
}

std::vector<RatedRival> nearest_rivals(Sql& sql, const LeagueEntry& bot, int each_way) {
  std::vector<RatedRival> rivals;
  for (Rows rows = sql.run("SELECT " SNAKEPIT_ENTRY_COLUMNS R"sql(, above, level, below FROM (
           SELECT * FROM (
             SELECT * FROM league_entries WHERE league = ?1 AND version > 0 AND rating >= ?3 AND player <> ?2
             ORDER BY rating LIMIT ?4) AS higher
           UNION ALL SELECT * FROM (
             SELECT * FROM league_entries WHERE league = ?1 AND version > 0 AND rating < ?3 AND player <> ?2
             ORDER BY rating DESC LIMIT ?4) AS lower) AS e
         LEFT JOIN league_records AS r ON r.league = ?1 AND r.player = ?2 AND rival = e.player)sql",
                           bot.league, bot.player, bot.rating.value, each_way);
       rows.next();) {
    rivals.push_back({entry_in(rows), record_in(rows, kEntryColumns)});
  }
  return rivals;
}

contest::Rating rate_bot(Sql& sql, const LeagueEntry& bot, std::size_t seats) {
  std::vector<contest::Rivalry> rivals;
  std::vector<double> ratings;
  for (Rows rows = sql.run(R"sql(
         SELECT above, level, below, (SELECT rating FROM league_entries WHERE league = ?1 AND player = rival)
         FROM league_records WHERE league = ?1 AND player = ?2)sql",
                           bot.league, bot.player);
       rows.next();) {
    rivals.push_back({rivals.size(), record_in(rows, 0)});
    ratings.push_back(rows.real(3).value_or(contest::kMeanRating));
  }
  return contest::fit_rating(rivals, ratings, seats);
}

std::vector<std::vector<contest::Rivalry>> read_rivalries(Sql& sql, LeagueId league,
                                                          std::span<const LeagueEntry> bots) {
  const auto index_of = [bots](PlayerId player) -> std::size_t {
    const auto found = std::partition_point(bots.begin(), bots.end(),
                                            [player](const auto& bot) { return bot.player < player; });
    return found != bots.end() && found->player == player ? found - bots.begin() : bots.size();
  };
  std::vector<std::vector<contest::Rivalry>> rivalries(bots.size());
  for (Rows rows = sql.run("SELECT player, rival, above, level, below FROM league_records WHERE league = ? "
                           "AND player < rival",
                           league);
       rows.next();) {
    const std::size_t player = index_of(rows.number(0));
    const std::size_t rival = index_of(rows.number(1));
    if (player == bots.size() || rival == bots.size()) continue;
    const contest::HeadToHead record = record_in(rows, 2);
    rivalries[player].push_back({rival, record});
    rivalries[rival].push_back({player, {record.below, record.level, record.above}});
  }
  return rivalries;
}

void add_to_record(Sql& sql, LeagueId league, PlayerId player, PlayerId rival,
                   const contest::HeadToHead& record) {
  sql.run(R"sql(
    INSERT INTO league_records AS r VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (league, player, rival)
    DO UPDATE SET above = r.above + ?4, level = r.level + ?5, below = r.below + ?6)sql",
          league, player, rival, record.above, record.level, record.below);
}

void save_results(Sql& sql, const LeagueEntry& bot) {
  sql.run(
      "UPDATE league_entries SET rating = ?, margin = ?, games = ?, spent_ms = ?, settled = ?, tally = ? "
      "WHERE league = ? AND player = ?",
      bot.rating.value, bot.rating.margin, bot.games, bot.spent.count(), bot.settled,
      Blob{bot.tally.SerializeAsString()}, bot.league, bot.player);
}

void save_fit(Sql& sql, const LeagueEntry& bot, std::int64_t games_when_read, WallClock::time_point now) {
  sql.run(
      "UPDATE league_entries SET rating = ?, margin = ?, games = ?, settled = ? "
      "WHERE league = ? AND player = ? AND entered = ? AND games = ?",
      bot.rating.value, bot.rating.margin, bot.games, bot.settled, bot.league, bot.player, bot.entered,
      games_when_read);
  Rows moved = sql.run(R"sql(
    UPDATE league_entries SET charted = rating WHERE league = ? AND player = ? AND games > 0
      AND (charted IS NULL OR abs(rating - charted) >= ?) RETURNING version, rating, margin)sql",
                       bot.league, bot.player, kSmallestMoveCharted);
  if (!moved.next()) return;
  sql.run(R"sql(
    INSERT INTO league_ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6)
    ON CONFLICT (league, player, rated_at) DO UPDATE SET version = ?4, rating = ?5, margin = ?6)sql",
          bot.league, bot.player, unix_seconds(now), moved.number(0), moved.real(1).value_or(0),
          moved.real(2).value_or(0));
  sql.run(R"sql(
    DELETE FROM league_ratings WHERE league = ?1 AND player = ?2 AND rated_at <= (
      SELECT rated_at FROM league_ratings WHERE league = ?1 AND player = ?2 ORDER BY rated_at DESC LIMIT 1 OFFSET ?3))sql",
          bot.league, bot.player, kMostPointsCharted);
}

void clear_results(Sql& sql, StoredLeague& league) {
  save_league(sql, league);
  sql.run("DELETE FROM league_records WHERE league = ?", league.id);
  sql.run("DELETE FROM league_jobs WHERE league = ?", league.id);
  sql.run(
      "UPDATE league_entries SET entered = ?, games = 0, spent_ms = 0, settled = 1, tally = NULL WHERE "
      "league = ?",
      league.revision, league.id);
}

void save_final_standing(Sql& sql, const StoredLeague& league, const pb::BotStanding& standing) {
  sql.run("INSERT INTO league_finals VALUES (?, ?, ?, ?, ?, ?, ?)", league.id, league.round,
          standing.player(), league.deadline, league.final.seed, league.final.games_a_pair,
          Blob{standing.SerializeAsString()});
}

std::vector<LeagueId> leagues_past_deadline(Sql& sql, WallClock::time_point now) {
  std::vector<LeagueId> leagues;
  for (Rows rows = sql.run("SELECT id FROM leagues WHERE phase IN (?, ?) AND deadline > 0 AND deadline <= ? "
                           "ORDER BY phase, final_queued LIMIT 8",
                           pb::LEAGUE_PHASE_OPEN, pb::LEAGUE_PHASE_FINAL, unix_seconds(now));
       rows.next();) {
    leagues.push_back(rows.number(0));
  }
  return leagues;
}

LeagueId league_due_for_a_fit(Sql& sql, WallClock::time_point now) {
  return sql.number("SELECT id FROM leagues WHERE fit_at > 0 AND fit_at <= ? ORDER BY fit_at LIMIT 1",
                    unix_seconds(now));
}

}  // namespace snakepit::server
