#include "server/store/sqlite/sqlite_store.hpp"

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

StoreContents read_contents(Database& database, WallClock::time_point now, JournalNeeds* needs) {
  StoreContents contents =
      read_rooms(database.run("SELECT id, 0, journal_seq, saved_at, checkpoint FROM rooms "
                              "WHERE set_aside IS NULL ORDER BY journal_seq DESC"),
                 database.run("SELECT 0, seq, entries FROM journal ORDER BY seq"), now, needs);
  contents.claims = read_claims(database.run("SELECT name, secret_digest FROM players"));
  return contents;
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
  pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, const std::string& asker) override {
    return database().ask([&] { return read_leaderboard(database(), request, asker); });
  }

  pb::ReplayList replays(const pb::ListReplays& request, const std::string& asker) override {
    return list_replays(database(), request, asker);
  }

  std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request,
                                              const std::string& asker) override {
    return read_replay_chunk(database(), request, asker);
  }

 private:
  virtual Database& database() = 0;
};

class SqliteReader final : public SqliteQueries<StoreQueries> {
 public:
  explicit SqliteReader(const fs::path& folder)
      : database_(folder / kDatabaseName, Database::Access::ReadOnly) {}

 private:
  Database& database() override { return database_; }

  Database database_;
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
                    " PRAGMA synchronous = {}; PRAGMA journal_size_limit = {}",
                    options.durability == Durability::Power ? "FULL" : "NORMAL",
                    2 * WalCheckpointer::kPages * kPageBytes));
    migrate(database_);
    checkpointer_.emplace(database_, options.folder / kDatabaseName, options.wal_checkpoint_launch);
    seq_ = std::max(database_.number("SELECT max(seq) FROM journal"),
                    database_.number("SELECT max(journal_seq) FROM rooms"));
    for (const char* name : {kDatabaseName, kWalName})
      files_.emplace_back(options.folder / name, inode_of(options.folder / name));
  }

  StoreContents load() override {
    needs_ = {};
    StoreContents contents = read_contents(database_, options_.now(), &needs_);
    loaded_ = true;
    return contents;
  }

  void commit(const Write& write) override {
    const WallClock::time_point now = options_.now();
    require_files_in_place();
    const std::int64_t seq = ++seq_;
    database_.transaction([&] {
      if (!write.journal.entries().empty()) {
        database_.run("INSERT INTO journal VALUES (?, ?)", seq, Blob{write.journal.SerializeAsString()});
      }
      for (const Claim& claim : write.claims) {
        if (!claim.replaces.empty()) {
          database_.run("UPDATE players SET secret_digest = ? WHERE name = ? AND secret_digest = ?",
                        Blob{claim.secret_digest}, claim.name, Blob{claim.replaces});
        }
        database_.run("INSERT OR IGNORE INTO players VALUES (?1, ?2, ?3, name_key(?1))", claim.name,
                      Blob{claim.secret_digest}, unix_seconds(now));
      }
      count_results(database_, write.results, now);
      write_segments(database_, write);
      for (const SavedRoom& room : write.checkpoints) {
        database_.run("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, NULL, ?)", room.id, seq,
                      unix_seconds(now), Blob{room.checkpoint});
      }
      for (const RoomId room : write.closed) forget(room);
      if (write.probe) probe(seq);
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
    const WallClock::time_point now = options_.now();
    database_.transaction([&] {
      if (loaded_) database_.run("DELETE FROM journal WHERE seq < ?", needs_.first(seq_ + 1));
      fold_rank_changes(database_);
      if (now < retained_at_ + kRetentionPeriod && now >= retained_at_) return;
      const bool more_replays = drop_old_replays(database_, options_.retention, now);
      const std::int64_t forgotten =
          database_
              .run(
                  "DELETE FROM counted WHERE rowid IN (SELECT rowid FROM counted ORDER BY rowid LIMIT ?) AND "
                  "ended_at < ?",
                  kMaxForgottenAtOnce, unix_seconds(now - kCountedLifetime))
              .changed();
      if (!more_replays && forgotten < kMaxForgottenAtOnce) retained_at_ = now;
      while (const std::int64_t room =
                 database_.number("SELECT id FROM rooms WHERE set_aside IS NOT NULL AND saved_at < ?",
                                  unix_seconds(now - kQuarantineLifetime))) {
        forget(room);
      }
    });
  }

  bool apply_command(const saved::AdminCommand& command) override {
    require_files_in_place();
    bool changed = false;
    database_.transaction([&] {
      if (command.kind() == saved::AdminCommand::KIND_RELEASE_NAME)
        forget_replay_viewer(database_, command.subject());
      changed = command.kind() == saved::AdminCommand::KIND_RELEASE_NAME
                    ? release(command.subject())
                    : apply_to_tables(database_, command, options_.now());
    });
    return changed;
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

  bool release(const std::string& name) {
    return database_.run("DELETE FROM players WHERE name_key = name_key(?)", name).changed() > 0;
  }

  void forget(RoomId room) {
    database_.run("DELETE FROM rooms WHERE id = ?", room);
    database_.run("DELETE FROM reels WHERE room = ?", room);
  }

  // Large enough that a nearly full disk does not pass. Without secure_delete, freed pages are never written.
  void probe(std::int64_t seq) {
    database_.run("INSERT INTO journal VALUES (?, randomblob(65536))", seq);
    database_.script("PRAGMA secure_delete = ON");
    database_.run("DELETE FROM journal WHERE seq = ?", seq);
    database_.script("PRAGMA secure_delete = OFF");
  }

  SqliteOptions options_;
  FolderLock lock_;
  Database database_;
  std::optional<WalCheckpointer> checkpointer_;
  std::vector<std::pair<fs::path, ino_t>> files_;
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

std::unique_ptr<StoreQueries> open_sqlite_reader(const fs::path& folder) {
  return std::make_unique<SqliteReader>(folder);
}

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
      found.contents = read_contents(database, WallClock::now(), nullptr);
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
  store.database.transaction([&] { reader(store.database); });
}

}  // namespace snakepit::server
