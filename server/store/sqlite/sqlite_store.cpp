#include "server/store/sqlite/sqlite_store.hpp"
#include "common/protocol/framing.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "common/base/text.hpp"
#include "server/store/sql/admin_commands.hpp"
#include "server/store/sql/journal.hpp"
#include "server/store/sql/players.hpp"
#include "server/store/sql/ranks.hpp"
#include "server/store/sql/scores.hpp"
#include "server/store/sqlite/sqlite_schema.hpp"
#include "server/store/sqlite/wal_checkpointer.hpp"

namespace snakepit::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDatabaseName = "snakepit.db";
constexpr const char* kWalName = "snakepit.db-wal";
// Each commit writes whole pages, and most journal rows are under this. It counts only for a new database.
constexpr int kPageBytes = 1024;

StoreContents read_contents(Database& database, Rows rooms, WallClock::time_point now, JournalNeeds* needs) {
  return read_rooms(std::move(rooms), database.run("SELECT 0, seq, entries FROM journal ORDER BY seq"), now,
                    needs);
}

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) throw StoreError(error.message());
}

// The kernel releases it when the process ends, however it ends.
class FolderLock {
 public:
  // `kind` is LOCK_EX or LOCK_SH.
  FolderLock(const fs::path& folder, int kind)
      : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw StoreError(std::strerror(errno));
    held_ = flock(descriptor_, kind | LOCK_NB) == 0;
  }
  ~FolderLock() { ::close(descriptor_); }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  bool held() const { return held_; }
  void require_held() const {
    if (!held_) throw StoreError("another server is using it, or a check or backup is");
  }

 private:
  int descriptor_;
  bool held_ = false;
};

// SQLite takes an empty or missing file for a new database, and deletes its WAL.
void refuse_lost_database(const fs::path& folder) {
  const auto size_of = [](const fs::path& file) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    return missing ? std::nullopt : std::optional(size);
  };
  const fs::path file = folder / kDatabaseName;
  if (size_of(file) == 0U) throw DamagedDatabase(file, "it is empty");
  if (!size_of(file) && size_of(folder / kWalName) > 0U)
    throw DamagedDatabase(file, "only its -wal file is left");
}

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

// Answers queries from one connection. `Interface` is Store or StoreQueries.
template <typename Interface>
class SqliteQueries : public Interface {
 public:
  pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, PlayerId asker) override {
    return database().ask([&] { return read_leaderboard(database(), request, asker); });
  }

  pb::ReplayList replays(const pb::ListReplays& request, PlayerId asker) override {
    return list_replays(database(), request, asker);
  }

  std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request, PlayerId asker) override {
    return read_replay_chunk(database(), request, asker);
  }

 private:
  virtual Database& database() = 0;
};

class SqliteReader final : public SqliteQueries<LocalReader> {
 public:
  explicit SqliteReader(const SqliteOptions& options)
      : database_(options.folder / kDatabaseName, Database::Access::ReadOnly), now_(options.now) {}

  std::string room_with_code(const std::string& code) override {
    const std::vector<pb::RoomSummary> rooms =
        summaries_in(database_.run("SELECT summary FROM rooms WHERE code = ?", code));
    return rooms.empty() ? "" : rooms.front().name();
  }

  int rooms_owned(PlayerId player) override { return count_rooms_owned(database_, player); }

  std::optional<StoredRoom> parked_room(const std::string& name) override {
    Rows row =
        database_.run("SELECT id, checkpoint, saved_at FROM rooms WHERE name_key = ? AND set_aside IS NULL",
                      name_key(name));
    if (!row.next()) return std::nullopt;
    return StoredRoom{static_cast<RoomId>(row.number(0)), std::string(row.bytes(1)),
                      Seconds(std::max<std::int64_t>(unix_seconds(now_()) - row.number(2), 0))};
  }

  std::vector<pb::RoomSummary> parked_rooms(PlayerId owner) override {
    return summaries_in(
        database_.run("SELECT summary FROM rooms WHERE player = ? AND player <> 0 AND summary IS NOT NULL "
                      "AND set_aside IS NULL "
                      "ORDER BY saved_at DESC",
                      owner));
  }

 private:
  Database& database() override { return database_; }

  static std::vector<pb::RoomSummary> summaries_in(Rows rows) {
    std::vector<pb::RoomSummary> summaries;
    while (rows.next()) parse(rows.bytes(0), summaries.emplace_back());
    return summaries;
  }

  Database database_;
  std::function<WallClock::time_point()> now_;
};

class MemoryPlayers final : public PlayerStore {
 public:
  MemoryPlayers() { migrate(database_); }

  void with_players(const std::function<void(PlayerTable&)>& body, Flush) override {
    database_.transaction([&] { with_player_table(database_, WallClock::now, body); });
  }

 private:
  Database database_{{}, Database::Access::InMemory};
};

class SqliteStore final : public SqliteQueries<Store> {
 public:
  explicit SqliteStore(const SqliteOptions& options)
      : options_(options), lock_(options.folder, LOCK_EX), database_(open_to_write(options.folder, lock_)) {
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
    StoreContents contents =
        read_contents(database_,
                      database_.run("SELECT id, 0, journal_seq, saved_at, checkpoint FROM rooms "
                                    "WHERE set_aside IS NULL AND name_key IS NULL ORDER BY journal_seq DESC"),
                      options_.now(), &needs_);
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

  std::vector<saved::AdminCommand> bans() override { return read_bans(database_); }

 private:
  Database& database() override { return database_; }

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

fs::path require_database_in(const fs::path& folder) {
  refuse_lost_database(folder);
  if (std::error_code error; !fs::exists(folder / kDatabaseName, error))
    throw StoreError("there is no database in it");
  return folder;
}

// Reads beside a running server, or else keeps servers out while it reads.
struct ReadOnlyStore {
  explicit ReadOnlyStore(const fs::path& folder)
      : lock(require_database_in(folder), LOCK_SH),
        database(folder / kDatabaseName,
                 lock.held() ? Database::Access::Offline : Database::Access::ReadOnly) {
    schema_version(database);
  }

  FolderLock lock;
  Database database;
};

template <typename Action>
auto with_error_context(const char* verb, const fs::path& folder, const char* advice, Action action) {
  try {
    return action();
  } catch (const DamagedDatabase&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw StoreError(printable(
        fmt::format("cannot {} the store in {}: {}. {}", verb, folder.string(), error.what(), advice)));
  }
}

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const SqliteOptions& options) {
  return with_error_context("open", options.folder,
                            "Choose another folder with --data, or run with --no-store.", [&] {
                              make_private_folder(options.folder);
                              return std::make_unique<SqliteStore>(options);
                            });
}

std::unique_ptr<LocalReader> open_sqlite_reader(const SqliteOptions& options) {
  return std::make_unique<SqliteReader>(options);
}

std::unique_ptr<PlayerStore> open_memory_players() { return std::make_unique<MemoryPlayers>(); }

Inspection inspect_sqlite_store(const fs::path& folder) {
  return with_error_context("read", folder, "Name the server's folder with --data.", [&] {
    ReadOnlyStore store(folder);
    Database& database = store.database;
    Inspection found;
    database.transaction([&] {
      for (Rows rows = database.run("PRAGMA integrity_check(20)"); rows.next();) {
        if (rows.bytes(0) != "ok") found.faults.emplace_back(rows.bytes(0));
      }
      if (!found.faults.empty()) {
        found.faults.emplace_back(
            DamagedDatabase(folder / kDatabaseName, "it fails SQLite's integrity check").what());
        return;
      }
      inspect_tables(database, found);
      found.contents =
          read_contents(database,
                        database.run("SELECT id, 0, journal_seq, saved_at, checkpoint FROM rooms "
                                     "WHERE set_aside IS NULL ORDER BY journal_seq DESC"),
                        WallClock::now(), nullptr);
    });
    return found;
  });
}

void back_up_sqlite_store(const fs::path& folder, const fs::path& destination) {
  with_error_context("back up", folder, "Name the server's folder with --data, and a new one to copy it to.",
                     [&] {
                       ReadOnlyStore store(folder);
                       if (fs::exists(destination / kDatabaseName))
                         throw StoreError(destination.string() + " already holds a store");
                       make_private_folder(destination);
                       const FolderLock lock(destination, LOCK_EX);
                       lock.require_held();
                       // A copy that was cut short never has the database's name.
                       const fs::path draft = fs::absolute(destination / "snakepit.db.partial");
                       fs::remove(draft);
                       store.database.run("VACUUM INTO ?", draft.string());
                       const std::unique_ptr<std::FILE, int (*)(std::FILE*)> copy(
                           std::fopen(draft.c_str(), "r"), std::fclose);
                       if (!copy || fsync(fileno(copy.get())) != 0) throw StoreError(std::strerror(errno));
                       fs::rename(draft, destination / kDatabaseName);
                     });
}

void read_idle_sqlite_store(const fs::path& folder, const std::function<void(Database&)>& reader) {
  ReadOnlyStore store = with_error_context("read", folder, "Name the server's folder with --data.",
                                           [&] { return ReadOnlyStore(folder); });
  with_error_context("read", folder, "Stop that server first.", [&] { store.lock.require_held(); });
  if (schema_version(store.database) == std::ssize(migrations()))
    return store.database.transaction([&] { reader(store.database); });
  // The folder must not change, so an earlier schema is migrated in memory.
  Database migrated({}, Database::Access::InMemory);
  migrated.copy_from(store.database);
  migrate(migrated);
  reader(migrated);
}

}  // namespace snakepit::server
