#include "server/store/sqlite/sqlite_store.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdio>

#include "common/base/text.hpp"
#include "server/store/sql/admin_commands.hpp"
#include "server/store/sql/journal.hpp"
#include "server/store/sql/players.hpp"
#include "server/store/sql/ranks.hpp"
#include "server/store/sql/scores.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_queries.hpp"
#include "server/store/sqlite/sqlite_schema.hpp"
#include "server/store/sqlite/wal_checkpointer.hpp"

namespace snakepit::server {
namespace {

namespace fs = std::filesystem;

// Each commit writes whole pages, and most journal rows are under this. It counts only for a new database.
constexpr int kPageBytes = 1024;

// 0 if there is no such file.
ino_t inode_of(const fs::path& file) {
  struct stat status {};
  return ::stat(file.c_str(), &status) == 0 ? status.st_ino : 0;
}

Database open_to_write(const fs::path& folder, const FolderLock& lock) {
  lock.require_held();
  refuse_lost_database(folder);
  return {folder / kDatabaseName, Database::Access::ReadWrite};
}

class MemoryPlayers final : public PlayerStore {
 public:
  MemoryPlayers() { migrate(database_); }

  void with_players(const std::function<void(PlayerTable&)>& body, Flush) override {
    database_.transaction([&] { with_player_table(database_, WallClock::now, body); });
  }

  void with_tables(const TableWork& body, Flush) override {
    database_.transaction([&] { body(database_, WallClock::now()); });
  }

 private:
  Database database_{{}, Database::Access::InMemory};
};

class SqliteStore final : public SqliteQueries<Store> {
 public:
  explicit SqliteStore(const SqliteOptions& options)
      : options_(options),
        lock_(options.folder, FolderLock::Kind::Exclusive),
        database_(open_to_write(options.folder, lock_)) {
    // Otherwise closing a database that is refused below would checkpoint its WAL into it.
    database_.checkpoint_on_close(false);
    schema_version(database_);
    database_.checkpoint_on_close(true);
    database_.script(fmt::format("PRAGMA page_size = {}", kPageBytes));
    database_.script(
        fmt::format("PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF; "
                    "PRAGMA journal_size_limit = {}",
                    2 * WalCheckpointer::kPages * kPageBytes));
    flush_commits(Flush::Now);
    migrate(database_);
    checkpointer_.emplace(database_, options.folder / kDatabaseName, options.wal_checkpoint_launch);
    seq_ = std::max(database_.number("SELECT max(seq) FROM journal"),
                    database_.number("SELECT max(journal_seq) FROM rooms WHERE name_key IS NULL"));
    for (const char* name : {kDatabaseName, kWalName})
      files_.emplace_back(options.folder / name, inode_of(options.folder / name));
  }

  StoreContents load() override {
    needs_ = {};
    StoreContents contents = read_rooms(
        database_.run("SELECT id, 0, journal_seq, saved_at, checkpoint FROM rooms "
                      "WHERE set_aside IS NULL AND name_key IS NULL ORDER BY journal_seq DESC"),
        database_.run("SELECT 0, seq, entries FROM journal ORDER BY seq"), options_.now(), &needs_);
    loaded_ = true;
    return contents;
  }

  void commit(const Write& write) override {
    const WallClock::time_point now = options_.now();
    require_files_in_place();
    flush_commits(Flush::Now);
    const std::int64_t seq = ++seq_;
    database_.transaction([&] {
      if (!write.journal.entries().empty()) {
        database_.run("INSERT INTO journal VALUES (?, ?)", seq, Blob{write.journal.SerializeAsString()});
      }
      write_started_runs(database_, write);
      count_results(database_, write.results, now);
      write_segments(database_, write);
      for (const SavedRoom& room : write.checkpoints) save_room(room, seq, now);
      for (const RoomId room : write.closed) forget(room);
      for (const auto& [room, listing] : write.parked) {
        database_.run("UPDATE rooms SET name_key = ?, code = ?, summary = ? WHERE id = ?",
                      name_key(listing.summary.name()), listing.code,
                      Blob{listing.summary.SerializeAsString()}, room);
      }
    });
    needs_.committed(write, seq);
  }

  void quarantine(RoomId room, const std::string& why) override {
    database_.run("UPDATE rooms SET set_aside = ?, saved_at = ? WHERE id = ?", why,
                  unix_seconds(options_.now()), room);
    needs_.forget(room);
  }

  void tidy() override {
    require_files_in_place();
    flush_commits(Flush::WithNextCommit);
    const WallClock::time_point now = options_.now();
    database_.transaction([&] {
      if (loaded_) database_.run("DELETE FROM journal WHERE seq < ?", needs_.first(seq_ + 1));
      fold_rank_changes(database_);
      if ((now >= retained_at_ + kRetentionPeriod || now < retained_at_) && !retain(now)) retained_at_ = now;
    });
  }

  bool apply_command(const saved::AdminCommand& command) override {
    require_files_in_place();
    flush_commits(Flush::Now);
    return database_.ask([&] {
      if (command.kind() != saved::AdminCommand::KIND_CLOSE_ROOM)
        return apply_to_tables(database_, command, options_.now());
      return forget_all(
                 database_.run("SELECT id FROM rooms WHERE name_key = ?", name_key(command.subject()))) > 0;
    });
  }

  void with_players(const std::function<void(PlayerTable&)>& body, Flush flush) override {
    require_files_in_place();
    flush_commits(flush);
    database_.transaction([&] { with_player_table(database_, options_.now, body); });
  }

  void with_tables(const TableWork& body, Flush flush) override {
    require_files_in_place();
    flush_commits(flush);
    database_.transaction([&] { body(database_, options_.now()); });
  }

  std::vector<saved::AdminCommand> bans() override { return read_bans(database_); }

 private:
  Database& database() override { return database_; }
  WallClock::time_point wall_time() const override { return options_.now(); }

  // Writes to a file that was deleted or replaced succeed, but the next start would not find them.
  void require_files_in_place() const {
    for (const auto& [file, inode] : files_) {
      if (inode_of(file) != inode) throw StoreError(file.string() + " has been deleted, moved or replaced");
    }
  }

  // With Durability::Process, no commit waits for the disk.
  void flush_commits(Flush flush) {
    const bool synced = flush == Flush::Now && options_.durability == Durability::Power;
    if (synced_ != synced)
      database_.script(synced ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    synced_ = synced;
  }

  // A parked room that is only woken keeps its age, or a stranger's tries would keep it for ever.
  void save_room(const SavedRoom& room, std::int64_t seq, WallClock::time_point now) {
    database_.run(R"sql(
      INSERT INTO rooms (id, journal_seq, saved_at, checkpoint, player) VALUES (?1, ?2, ?3, ?4, ?5)
      ON CONFLICT (id) DO UPDATE SET journal_seq = ?2, set_aside = NULL, checkpoint = ?4, player = ?5,
        saved_at = CASE WHEN name_key IS NOT NULL THEN saved_at ELSE ?3 END, name_key = NULL, code = NULL, summary = NULL)sql",
                  room.id, seq, unix_seconds(now), Blob{room.checkpoint}, room.owner);
  }

  // A bounded step. Returns whether more is due.
  bool retain(WallClock::time_point now) {
    bool more = drop_old_replays(database_, options_.retention, now);
    more |= drop_lapsed_players(database_, now);
    more |= database_
                .run(
                    "DELETE FROM counted WHERE rowid IN (SELECT rowid FROM counted ORDER BY rowid LIMIT ?) "
                    "AND ended_at < ?",
                    kMaxForgottenAtOnce, unix_seconds(now - kCountedLifetime))
                .changed() == kMaxForgottenAtOnce;
    more |= forget_all(database_.run(
                "SELECT id FROM rooms WHERE name_key IS NOT NULL AND saved_at < ? LIMIT ?",
                unix_seconds(now - kUnusedLifetime), kMaxRoomsDroppedAtOnce)) == kMaxRoomsDroppedAtOnce;
    forget_all(database_.run("SELECT id FROM rooms WHERE set_aside IS NOT NULL AND saved_at < ?",
                             unix_seconds(now - kQuarantineLifetime)));
    return more;
  }

  int forget_all(Rows rooms) {
    int count = 0;
    for (; rooms.next(); ++count) forget(rooms.number(0));
    return count;
  }

  void forget(RoomId room) {
    database_.run("DELETE FROM rooms WHERE id = ?", room);
    database_.run("DELETE FROM reels WHERE room = ?", room);
  }

  SqliteOptions options_;
  FolderLock lock_;
  Database database_;
  std::optional<WalCheckpointer> checkpointer_;
  std::vector<std::pair<fs::path, ino_t>> files_;
  std::optional<bool> synced_;
  std::int64_t seq_ = 0;
  JournalNeeds needs_;
  bool loaded_ = false;  // Until then, needs_ says nothing of what is in the journal.
  WallClock::time_point retained_at_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const SqliteOptions& options) {
  return with_error_context("open", options.folder,
                            "Choose another folder with --data, or run with --no-store.", [&] {
                              make_private_folder(options.folder);
                              return std::make_unique<SqliteStore>(options);
                            });
}

std::unique_ptr<PlayerStore> open_memory_players() { return std::make_unique<MemoryPlayers>(); }

}  // namespace snakepit::server
