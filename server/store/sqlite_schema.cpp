#include "server/store/sqlite_schema.hpp"

#include <fmt/core.h>

#include <array>

namespace snakepit::server {
namespace {

constexpr std::int64_t kApplicationId = 0x536e616b;  // "Snak"

constexpr std::array<const char*, 2> kMigrations{R"sql(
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
)sql"};

}  // namespace

std::span<const char* const> migrations() { return kMigrations; }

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
