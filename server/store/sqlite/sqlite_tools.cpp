// Checks, backs up and reads a store from outside the server.
#include <unistd.h>
#include <cstring>

#include "server/store/leagues/schema.hpp"
#include "server/store/sql/daily_runs.hpp"
#include "server/store/sql/journal.hpp"
#include "server/store/sql/scores.hpp"
#include "server/store/sql/shared_maps.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_schema.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace snakepit::server {
namespace {

namespace fs = std::filesystem;

fs::path require_database_in(const fs::path& folder) {
  refuse_lost_database(folder);
  if (std::error_code error; !fs::exists(folder / kDatabaseName, error))
    throw StoreError("there is no database in it");
  return folder;
}

// Reads beside a running server, or else keeps servers out while it reads.
struct ReadOnlyStore {
  explicit ReadOnlyStore(const fs::path& folder)
      : lock(require_database_in(folder), FolderLock::Kind::Shared),
        database(folder / kDatabaseName,
                 lock.held() ? Database::Access::Offline : Database::Access::ReadOnly) {
    schema_version(database);
  }

  FolderLock lock;
  Database database;
};

}  // namespace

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
      if (schema_version(database) >= 6) {
        inspect_shared_maps(database, found);
        inspect_leagues(database, found);
        inspect_daily_tables(database, found);
      }
      found.contents = read_rooms(database.run("SELECT id, 0, journal_seq, saved_at, checkpoint FROM rooms "
                                               "WHERE set_aside IS NULL ORDER BY journal_seq DESC"),
                                  database.run("SELECT 0, seq, entries FROM journal ORDER BY seq"),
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
                       const FolderLock lock(destination, FolderLock::Kind::Exclusive);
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
