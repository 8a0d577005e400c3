#include "server/store/sqlite/sqlite_schema.hpp"

#include <fmt/format.h>

#include <array>

#include "server/store/leagues/schema.hpp"
#include "server/store/sql/players.hpp"
#include "server/store/sql/ranks.hpp"

namespace snakepit::server {
namespace {

constexpr std::int64_t kApplicationId = 0x536e616b;  // "Snak"

constexpr std::array<const char*, 6> kTableScripts{R"sql(
CREATE TABLE players (
  name TEXT PRIMARY KEY,
  secret_digest BLOB NOT NULL,
  claimed_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE rooms (
  id INTEGER PRIMARY KEY,
  journal_seq INTEGER NOT NULL,  -- The checkpoint includes the journal up to here.
  saved_at INTEGER NOT NULL,
  set_aside TEXT,                -- Why it could not be restored.
  checkpoint BLOB NOT NULL       -- saved.Checkpoint
) STRICT;

CREATE TABLE journal (
  seq INTEGER PRIMARY KEY,
  entries BLOB NOT NULL  -- saved.JournalRow
) STRICT;

CREATE TABLE reels (
  room INTEGER NOT NULL,
  first_tick INTEGER NOT NULL,
  frames BLOB NOT NULL,
  UNIQUE (room, first_tick)
) STRICT;

-- The results that have been counted, so that one written twice counts once.
CREATE TABLE counted (
  room INTEGER NOT NULL,
  first_tick INTEGER NOT NULL,
  last_tick INTEGER NOT NULL,
  seat INTEGER NOT NULL,
  ended_at INTEGER NOT NULL,
  UNIQUE (room, first_tick, last_tick, seat)
) STRICT;

CREATE TABLE standings (
  mode TEXT NOT NULL,
  bots INTEGER NOT NULL,
  player TEXT NOT NULL,
  best INTEGER NOT NULL DEFAULT 0,
  best_at INTEGER NOT NULL,  -- Microseconds.
  replay INTEGER NOT NULL DEFAULT 0,
  games INTEGER NOT NULL DEFAULT 0,
  wins INTEGER NOT NULL DEFAULT 0,
  rating REAL,
  PRIMARY KEY (mode, bots, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_best ON standings (mode, bots, best DESC, best_at);

CREATE TABLE replays (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  room_key TEXT NOT NULL,
  ended_at INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  info BLOB NOT NULL  -- v1.ReplayInfo
) STRICT;
CREATE INDEX replays_by_room ON replays (room_key, id);

-- A replay file, in the pieces that are downloaded.
CREATE TABLE replay_pieces (
  replay INTEGER NOT NULL,
  start INTEGER NOT NULL,
  data BLOB NOT NULL,
  UNIQUE (replay, start)
) STRICT;
)sql",
                                                   R"sql(
CREATE TABLE bans (
  kind INTEGER NOT NULL,  -- saved.AdminCommand.Kind
  subject_key TEXT NOT NULL,
  subject TEXT NOT NULL,
  banned_at INTEGER NOT NULL,
  PRIMARY KEY (kind, subject_key)
) STRICT, WITHOUT ROWID;
)sql",
                                                   R"sql(
ALTER TABLE players ADD COLUMN name_key TEXT;
UPDATE players SET name_key = name_key(name);
CREATE INDEX players_by_key ON players (name_key);

-- Each banned name, as the administrator and as its owner spelt it.
CREATE VIEW banned_players (player) AS
  SELECT subject FROM bans WHERE kind = 2
  UNION SELECT name FROM bans CROSS JOIN players WHERE kind = 2 AND name_key = subject_key;

-- See ranks.hpp.
CREATE TABLE rank_blocks (
  mode TEXT, bots INTEGER, negated_best INTEGER, best_at INTEGER, player TEXT, size INTEGER NOT NULL,
  PRIMARY KEY (mode, bots, negated_best, best_at, player)
) STRICT, WITHOUT ROWID;
CREATE TABLE rank_changes (
  mode TEXT, bots INTEGER, negated_best INTEGER, best_at INTEGER, player TEXT, change INTEGER,
  id INTEGER PRIMARY KEY
) STRICT;
CREATE TRIGGER standing_added AFTER INSERT ON standings WHEN new.best > 0 BEGIN
  INSERT INTO rank_changes VALUES (new.mode, new.bots, -new.best, new.best_at, new.player, 1, NULL);
END;
CREATE TRIGGER standing_moved AFTER UPDATE OF best, best_at ON standings BEGIN
  INSERT INTO rank_changes SELECT old.mode, old.bots, -old.best, old.best_at, old.player, -1, NULL WHERE old.best > 0;
  INSERT INTO rank_changes SELECT new.mode, new.bots, -new.best, new.best_at, new.player, 1, NULL WHERE new.best > 0;
END;
CREATE TRIGGER standing_removed AFTER DELETE ON standings WHEN old.best > 0 BEGIN
  INSERT INTO rank_changes VALUES (old.mode, old.bots, -old.best, old.best_at, old.player, -1, NULL);
END;
)sql",
                                                   R"sql(
ALTER TABLE replays ADD COLUMN audience INTEGER NOT NULL DEFAULT 0;  -- See replays.cpp.
CREATE INDEX replays_by_audience ON replays (audience, id);

-- Who played in each replay and, in a private room, who else was there.
CREATE TABLE replay_viewers (
  name_key TEXT NOT NULL,
  replay INTEGER NOT NULL,
  played INTEGER NOT NULL,
  UNIQUE (name_key, replay)
) STRICT;
CREATE INDEX viewers_by_replay ON replay_viewers (replay);
INSERT OR IGNORE INTO replay_viewers SELECT name_key(player), id, 1 FROM standings JOIN replays ON id = replay;
)sql",
                                                   R"sql(
DROP VIEW banned_players;
ALTER TABLE players RENAME TO old_players;
CREATE TABLE players (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  name_key TEXT UNIQUE,        -- NULL if an earlier release gave the name to two players, and the other has it.
  claimed_at INTEGER NOT NULL,
  lapses_at INTEGER NOT NULL   -- 0 unless the name is made up.
) STRICT;
CREATE INDEX players_by_lapse ON players (lapses_at) WHERE lapses_at > 0;
INSERT INTO players SELECT player_id_from(name), name,
  CASE WHEN name = (SELECT min(name) FROM old_players WHERE name_key = p.name_key) THEN name_key END, claimed_at, 0
  FROM old_players AS p;
INSERT OR IGNORE INTO players SELECT player_id_from(player), player, NULL, 0, 0 FROM standings;

CREATE TABLE credentials (
  player INTEGER NOT NULL, credential BLOB NOT NULL, used_at INTEGER NOT NULL,
  PRIMARY KEY (player, credential)
) STRICT, WITHOUT ROWID;
INSERT INTO credentials SELECT player_id_from(name), secret_digest, claimed_at FROM old_players;
CREATE INDEX credentials_by_value ON credentials (credential);
CREATE TABLE codes (player INTEGER PRIMARY KEY, digest BLOB NOT NULL, expires_at INTEGER NOT NULL) STRICT;
CREATE INDEX codes_by_digest ON codes (digest);
DROP TABLE old_players;

-- A banned player cannot sign in, and so cannot change the name that the ban is on.
CREATE VIEW banned_players (player) AS SELECT id FROM bans CROSS JOIN players WHERE kind = 2 AND name_key = subject_key;

ALTER TABLE standings RENAME TO old_standings;
CREATE TABLE standings (
  mode TEXT NOT NULL,
  bots INTEGER NOT NULL,
  player INTEGER NOT NULL,
  best INTEGER NOT NULL DEFAULT 0,
  best_at INTEGER NOT NULL,  -- Microseconds.
  replay INTEGER NOT NULL DEFAULT 0,
  games INTEGER NOT NULL DEFAULT 0,
  wins INTEGER NOT NULL DEFAULT 0,
  rating REAL,
  PRIMARY KEY (mode, bots, player)
) STRICT, WITHOUT ROWID;
INSERT INTO standings SELECT mode, bots, player_id_from(player), best, best_at, replay, games, wins, rating
  FROM old_standings;
DROP TABLE old_standings;
CREATE INDEX standings_by_best ON standings (mode, bots, best DESC, best_at);
CREATE INDEX standings_by_player ON standings (player);

DROP TABLE rank_blocks;
DROP TABLE rank_changes;
CREATE TABLE rank_blocks (
  mode TEXT, bots INTEGER, negated_best INTEGER, best_at INTEGER, player INTEGER, size INTEGER NOT NULL,
  PRIMARY KEY (mode, bots, negated_best, best_at, player)
) STRICT, WITHOUT ROWID;
CREATE TABLE rank_changes (
  mode TEXT, bots INTEGER, negated_best INTEGER, best_at INTEGER, player INTEGER, change INTEGER,
  id INTEGER PRIMARY KEY
) STRICT;
CREATE TRIGGER standing_added AFTER INSERT ON standings WHEN new.best > 0 BEGIN
  INSERT INTO rank_changes VALUES (new.mode, new.bots, -new.best, new.best_at, new.player, 1, NULL);
END;
CREATE TRIGGER standing_moved AFTER UPDATE OF best, best_at ON standings BEGIN
  INSERT INTO rank_changes SELECT old.mode, old.bots, -old.best, old.best_at, old.player, -1, NULL WHERE old.best > 0;
  INSERT INTO rank_changes SELECT new.mode, new.bots, -new.best, new.best_at, new.player, 1, NULL WHERE new.best > 0;
END;
CREATE TRIGGER standing_removed AFTER DELETE ON standings WHEN old.best > 0 BEGIN
  INSERT INTO rank_changes VALUES (old.mode, old.bots, -old.best, old.best_at, old.player, -1, NULL);
END;

ALTER TABLE replay_viewers RENAME TO old_viewers;
CREATE TABLE replay_viewers (
  player INTEGER NOT NULL, replay INTEGER NOT NULL, played INTEGER NOT NULL, room_key TEXT NOT NULL,
  UNIQUE (player, replay)
) STRICT;
INSERT INTO replay_viewers SELECT p.id, replay, played, room_key
  FROM old_viewers JOIN players AS p USING (name_key) JOIN replays AS r ON r.id = replay;
DROP TABLE old_viewers;
CREATE INDEX viewers_by_replay ON replay_viewers (replay);
CREATE INDEX viewers_by_room ON replay_viewers (player, room_key, replay);

ALTER TABLE replays ADD COLUMN subject INTEGER NOT NULL DEFAULT 0;  -- These two are players: see Result.
ALTER TABLE replays ADD COLUMN payer INTEGER NOT NULL DEFAULT 0;
UPDATE replays SET payer = coalesce((SELECT min(player) FROM replay_viewers WHERE replay = id), 0);
DROP INDEX replays_by_room;
CREATE INDEX replays_by_room ON replays (room_key, id) WHERE audience < 2;
CREATE INDEX replays_by_payer ON replays (payer, id, bytes);

ALTER TABLE rooms ADD COLUMN player INTEGER NOT NULL DEFAULT 0;  -- The owner, if it lasts.
ALTER TABLE rooms ADD COLUMN name_key TEXT;                      -- These three are NULL unless it is parked.
ALTER TABLE rooms ADD COLUMN code TEXT;
ALTER TABLE rooms ADD COLUMN summary BLOB;                       -- v1.RoomSummary
CREATE INDEX rooms_by_player ON rooms (player) WHERE player <> 0;
CREATE INDEX rooms_set_aside ON rooms (saved_at) WHERE set_aside IS NOT NULL;
CREATE INDEX rooms_in_memory ON rooms (journal_seq) WHERE name_key IS NULL;
CREATE INDEX parked_by_name ON rooms (name_key) WHERE name_key IS NOT NULL;
CREATE INDEX parked_by_code ON rooms (code) WHERE code IS NOT NULL;
CREATE INDEX parked_by_age ON rooms (saved_at) WHERE name_key IS NOT NULL;
)sql",
                                                   R"sql(
CREATE TABLE shared_maps (
  id TEXT NOT NULL UNIQUE,
  player INTEGER NOT NULL,  -- Who shared it.
  name TEXT NOT NULL,
  shared_at INTEGER NOT NULL,
  used_at INTEGER NOT NULL,
  contents BLOB NOT NULL
) STRICT;
CREATE INDEX shared_maps_by_player ON shared_maps (player);

-- See daily_runs.hpp.
CREATE TABLE daily_secret (secret BLOB NOT NULL) STRICT;
INSERT INTO daily_secret VALUES (randomblob(32));
CREATE TABLE daily_runs (
  player INTEGER NOT NULL, day INTEGER NOT NULL, attempt INTEGER NOT NULL,
  room INTEGER NOT NULL, room_name TEXT NOT NULL, finished INTEGER NOT NULL,
  PRIMARY KEY (player, day, attempt)
) STRICT, WITHOUT ROWID;

-- A row lasts until its name is out of every stored room and replay. `hidden` is a saved.HiddenName.
CREATE TABLE hidden_names (id INTEGER PRIMARY KEY AUTOINCREMENT, hidden BLOB NOT NULL) STRICT;
-- These ids are never given out again.
CREATE TABLE erased_players (id INTEGER PRIMARY KEY) STRICT;
CREATE TABLE reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT, player INTEGER NOT NULL, reporter INTEGER NOT NULL,
  line TEXT NOT NULL,  -- Empty if the name is what is reported.
  reported_at INTEGER NOT NULL,
  UNIQUE (reporter, player, line)
) STRICT;
CREATE TABLE admin_log (
  id INTEGER PRIMARY KEY, done_at INTEGER NOT NULL, address TEXT NOT NULL, verb TEXT NOT NULL,
  player INTEGER NOT NULL,  -- Whom `subject` names, or 0.
  subject TEXT NOT NULL, outcome TEXT NOT NULL
) STRICT;
)sql"};

}  // namespace

std::span<const char* const> migrations() {
  static const std::string fifth = std::string(kTableScripts[4]) + kRebuildRanksScript;
  static const std::string sixth = kTableScripts[5] + league_tables_script(Dialect::Sqlite);
  static const std::array scripts{kTableScripts[0], kTableScripts[1], kTableScripts[2],
                                  kTableScripts[3], fifth.c_str(),    sixth.c_str()};
  return scripts;
}

int schema_version(Database& database, std::span<const char* const> scripts) {
  const std::int64_t version = database.number("PRAGMA user_version");
  const bool blank = version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0;
  if (version > std::ssize(scripts)) {
    throw StoreError(
        fmt::format("it is from a newer Snakepit (schema {}; this one knows {}). Upgrade the server", version,
                    scripts.size()));
  }
  if (!blank && (version < 1 || database.number("PRAGMA application_id") != kApplicationId)) {
    throw StoreError("it is not a Snakepit database");
  }
  return static_cast<int>(version);
}

void migrate(Database& database, std::span<const char* const> scripts) {
  const std::span<const char* const> due = scripts.subspan(schema_version(database, scripts));
  if (due.empty()) return;
  database.transaction([&] {
    for (const char* script : due) database.script(script);
    if (scripts.size() >= migrations().size()) name_unnamed_players(database);
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, scripts.size()));
  });
}

}  // namespace snakepit::server
