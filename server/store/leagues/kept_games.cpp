#include "server/store/leagues/kept_games.hpp"

#include <set>

#include "common/protocol/framing.hpp"
#include "server/store/leagues/pages.hpp"

namespace snakepit::server {
namespace {

constexpr int kGamesKeptOfAKind = 5;
constexpr Seconds kShortestKept{60};
constexpr int kRecentGames = 12;
constexpr int kMostGamesDroppedAtOnce = 100;

// The row starts with id, played_at and summary.
pb::BotGame game_in(Sql& sql, const Rows& row) {
  pb::BotGame game;
  parse(row.bytes(2), game);
  game.set_id(row.number(0));
  game.set_played_unix(row.number(1));
  for (pb::BotSide& side : *game.mutable_sides()) side.set_name(name_of_author(sql, side.player()));
  return game;
}

void list_game(BotGames& list, pb::BotGame game) {
  game.clear_error();
  game.clear_warnings();
  game.clear_printed();
  *list.Add() = std::move(game);
}

}  // namespace

bool make_room_for_game(Sql& sql, LeagueId league, PlayerId player, bool lost, WallClock::time_point now) {
  Rows kept = sql.run(
      "SELECT count(*), min(id), min(played_at) FROM league_games WHERE league = ? AND player = ? AND lost = "
      "?",
      league, player, lost);
  kept.next();
  if (kept.number(0) < kGamesKeptOfAKind) return true;
  if (kept.number(2) > unix_seconds(now - kShortestKept)) return false;
  drop_game(sql, kept.number(1));
  return true;
}

void keep_game(Sql& sql, LeagueId league, pb::BotGame game, bool lost, WallClock::time_point now) {
  // From the time, so that the id of a game that was dropped does not come to mean another.
  const std::int64_t id =
      std::max(sql.number("SELECT max(id) FROM league_games") + 1, unix_seconds(now) * 1000);
  const std::string replay = std::move(*game.mutable_replay());
  game.clear_replay();
  const std::string summary = game.SerializeAsString();
  sql.run("INSERT INTO league_games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", id, league,
          game.sides(static_cast<int>(game.seat())).player(), lost, unix_seconds(now),
          summary.size() + replay.size(), Blob{summary}, Blob{replay});
}

BotGames recent_games(Sql& sql, LeagueId league) {
  BotGames games;
  // Several bots may have kept the same game, and the games on one seed are much alike.
  std::set<std::uint32_t> seeds;
  for (Rows rows = sql.run(
           "SELECT id, played_at, summary FROM league_games WHERE league = ? ORDER BY id DESC LIMIT ?",
           league, 8 * kRecentGames);
       games.size() < kRecentGames && rows.next();) {
    pb::BotGame summary;
    if (parse(rows.bytes(2), summary) && seeds.insert(summary.seed()).second)
      list_game(games, game_in(sql, rows));
  }
  return games;
}

BotGames games_of_bot(Sql& sql, LeagueId league, PlayerId player) {
  BotGames games;
  for (Rows rows = sql.run("SELECT id, played_at, summary FROM league_games WHERE league = ? AND player = ? "
                           "ORDER BY lost DESC, id DESC",
                           league, player);
       rows.next();) {
    list_game(games, game_in(sql, rows));
  }
  return games;
}

std::optional<pb::BotGame> read_game(Sql& sql, LeagueId league, std::uint64_t id) {
  Rows row = sql.run("SELECT id, played_at, summary, replay FROM league_games WHERE id = ? AND league = ?",
                     id, league);
  if (!row.next()) return std::nullopt;
  pb::BotGame game = game_in(sql, row);
  game.set_replay(std::string(row.bytes(3)));
  return game;
}

std::vector<std::int64_t> games_over_budget(Sql& sql, std::int64_t most_bytes) {
  std::vector<std::int64_t> games;
  std::int64_t excess = sql.number("SELECT CAST(sum(bytes) AS bigint) FROM league_games") - most_bytes;
  if (excess <= 0) return games;
  for (Rows rows = sql.run(R"sql(
         SELECT id, bytes FROM league_games
         WHERE league = (SELECT league FROM league_games GROUP BY league ORDER BY sum(bytes) DESC LIMIT 1)
         ORDER BY id LIMIT ?)sql",
                           kMostGamesDroppedAtOnce);
       excess > 0 && rows.next(); excess -= rows.number(1)) {
    games.push_back(rows.number(0));
  }
  return games;
}

void drop_game(Sql& sql, std::int64_t id) { sql.run("DELETE FROM league_games WHERE id = ?", id); }

}  // namespace snakepit::server
