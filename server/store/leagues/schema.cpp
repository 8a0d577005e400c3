#include "server/store/leagues/schema.hpp"

#include <fmt/format.h>

#include <array>

#include "common/base/crypto.hpp"

namespace snakepit::server {
namespace {

constexpr const char* kLeagueTables = R"sql(
CREATE TABLE scripts (
  player {int} NOT NULL, number {int} NOT NULL, saved_at {int} NOT NULL, bytes {int} NOT NULL,
  digest {blob} NOT NULL, source {blob} NOT NULL,
  PRIMARY KEY (player, number)
){strict};
CREATE INDEX scripts_in_brief ON scripts (player, number, saved_at, bytes, digest);

-- StoredLeague describes the columns.
CREATE TABLE leagues (
  id {int} NOT NULL UNIQUE, code {text} NOT NULL UNIQUE, name {text} NOT NULL, name_key {text} NOT NULL,
  owner {int} NOT NULL, settings {blob}, round {int} NOT NULL, phase {int} NOT NULL, deadline {int} NOT NULL,
  revision {int} NOT NULL, fit_at {int} NOT NULL, final_seed {int} NOT NULL, final_games_a_pair {int} NOT NULL,
  final_games {int} NOT NULL, final_queued {int} NOT NULL, final_played {int} NOT NULL
){strict};
CREATE INDEX leagues_by_owner ON leagues (owner);
CREATE INDEX leagues_by_deadline ON leagues (phase, deadline);
CREATE INDEX leagues_to_fit ON leagues (fit_at) WHERE fit_at > 0;
INSERT INTO leagues VALUES (1, 'open', 'open', 'open', 0, NULL, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0);

-- A member, and its bot if `version` is not 0. Players 1 to 6 are the built-in bots.
CREATE TABLE league_entries (
  league {int} NOT NULL, player {int} NOT NULL, version {int} NOT NULL DEFAULT 0,
  entered {int} NOT NULL DEFAULT 0,       -- The league's revision then. Games that were queued earlier are void.
  submitted_at {int} NOT NULL DEFAULT 0, blocked {int} NOT NULL DEFAULT 0,
  rating {real} NOT NULL DEFAULT 1500, margin {real} NOT NULL DEFAULT 1000,
  charted {real},                         -- The rating at its last row in league_ratings.
  games {int} NOT NULL DEFAULT 0,         -- Against versions that are still in the league.
  spent_ms {int} NOT NULL DEFAULT 0,      -- How long all its games took.
  settled {int} NOT NULL DEFAULT 1,
  tally {blob}, refused {blob},           -- v1.BotTally; v1.ScriptProblem.
  PRIMARY KEY (league, player)
){strict};
CREATE INDEX entries_by_player ON league_entries (player);
CREATE INDEX entries_by_rating ON league_entries (league, rating) WHERE version > 0;
CREATE INDEX entries_to_play ON league_entries (spent_ms) WHERE settled = 0;
INSERT INTO league_entries (league, player, version) VALUES (1, 1, 1), (1, 2, 1), (1, 3, 1), (1, 4, 1), (1, 5, 1), (1, 6, 1);

-- Each pair that has met has two rows.
CREATE TABLE league_records (
  league {int} NOT NULL, player {int} NOT NULL, rival {int} NOT NULL,
  above {int} NOT NULL, level {int} NOT NULL, below {int} NOT NULL,
  PRIMARY KEY (league, player, rival)
){strict};

CREATE TABLE league_ratings (
  league {int} NOT NULL, player {int} NOT NULL, rated_at {int} NOT NULL,
  version {int} NOT NULL, rating {real} NOT NULL, margin {real} NOT NULL,
  PRIMARY KEY (league, player, rated_at)
){strict};

-- Games to play, as a v1.RunResult of seeds and players. A node leases the row, and deletes it as it counts them.
CREATE TABLE league_jobs (
  id {int} NOT NULL UNIQUE, league {int} NOT NULL, player {int} NOT NULL, revision {int} NOT NULL,
  leased_until {int} NOT NULL, tries {int} NOT NULL, games {blob} NOT NULL
){strict};

-- A game as one bot's author may see it: a v1.BotGame and its replay, with no names in either.
CREATE TABLE league_games (
  id {int} NOT NULL UNIQUE, league {int} NOT NULL, player {int} NOT NULL, lost {int} NOT NULL,
  played_at {int} NOT NULL, bytes {int} NOT NULL, summary {blob} NOT NULL, replay {blob} NOT NULL
){strict};
CREATE INDEX games_by_player ON league_games (league, player, lost, id, played_at);
CREATE INDEX games_by_league ON league_games (league, id, bytes);

-- `standing` is a v1.BotStanding with no name.
CREATE TABLE league_finals (
  league {int} NOT NULL, round {int} NOT NULL, player {int} NOT NULL,
  deadline {int} NOT NULL, seed {int} NOT NULL, games_a_pair {int} NOT NULL, standing {blob} NOT NULL,
  PRIMARY KEY (league, round, player)
){strict};
CREATE INDEX finals_by_player ON league_finals (player);
)sql";

}  // namespace

std::string league_tables_script(Dialect dialect) {
  const auto type = [dialect](const char* name, const char* sqlite, const char* postgres) {
    return std::pair(name, dialect == Dialect::Sqlite ? sqlite : postgres);
  };
  const auto fill = [](const auto&... types) {
    return fmt::format(fmt::runtime(kLeagueTables), fmt::arg(types.first, types.second)...);
  };
  return fill(type("int", "INTEGER", "bigint"), type("real", "REAL", "double precision"),
              type("text", "TEXT", "bytea"), type("blob", "BLOB", "bytea"), type("strict", " STRICT", ""));
}

std::span<const TableCopy> league_table_copies() {
  static constexpr std::array kCopies{
      TableCopy{"SELECT rowid, * FROM scripts WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO scripts VALUES (?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM leagues WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO leagues VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM league_entries WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO league_entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM league_records WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO league_records VALUES (?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM league_ratings WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO league_ratings VALUES (?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM league_jobs WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO league_jobs VALUES (?, ?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM league_games WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO league_games VALUES (?, ?, ?, ?, ?, ?, ?, ?)"},
      TableCopy{"SELECT rowid, * FROM league_finals WHERE rowid > ? ORDER BY rowid LIMIT ?",
                "INSERT INTO league_finals VALUES (?, ?, ?, ?, ?, ?, ?)"},
  };
  return kCopies;
}

void inspect_leagues(Sql& sql, Inspection& found) {
  for (Rows players = sql.run("SELECT DISTINCT player FROM scripts"); players.next();) {
    const std::int64_t player = players.number(0);
    for (Rows rows = sql.run("SELECT number, digest, source FROM scripts WHERE player = ?", player);
         rows.next();) {
      if (digest(rows.bytes(2)) != rows.bytes(1))
        found.faults.push_back(
            fmt::format("version {} of player {}'s script is damaged", rows.number(0), player));
    }
  }
  for (Rows rows = sql.run(R"sql(
         SELECT code, player FROM league_entries AS e JOIN leagues ON id = league WHERE version > 0 AND player > 6
           AND NOT EXISTS (SELECT 1 FROM scripts WHERE player = e.player AND number = version))sql");
       rows.next();) {
    found.faults.push_back(
        fmt::format("player {}'s bot in the league {} has no script", rows.number(1), rows.bytes(0)));
  }
}

}  // namespace snakepit::server
