#include "server/store/sqlite/sqlite_schema.hpp"

#include <fmt/format.h>

#include <array>

#include "server/store/sql/ranks.hpp"

namespace snakepit::server {
namespace {

constexpr std::int64_t kApplicationId = 0x536e616b;  // "Snak"

constexpr std::array<const char*, 4> kTableScripts{R"sql(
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
)sql"};

}  // namespace

std::span<const char* const> migrations() {
  static const std::string third = std::string(kTableScripts[2]) + kRebuildRanksScript;
  static const std::array scripts{kTableScripts[0], kTableScripts[1], third.c_str(), kTableScripts[3]};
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
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, scripts.size()));
  });
}

}  // namespace snakepit::server
