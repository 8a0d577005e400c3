// The store in an SQLite file.
#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <memory>

#include "server/store/store.hpp"

namespace snakepit::server {

class Database;

enum class Durability {
  Process,  // A commit survives the death of the process. Power loss may undo the last ones.
  Power,    // Each commit is synced to the disk.
};

struct SqliteOptions {
  std::filesystem::path folder;
  Durability durability = Durability::Power;
  Retention retention;
  std::function<WallClock::time_point()> now = WallClock::now;
  // With `deferred`, WAL checkpoints run on the caller's thread, so that a simulation is repeatable.
  std::launch wal_checkpoint_launch = std::launch::async;
};

// These throw StoreError with a line that says what to do.

// Makes or migrates the database, and locks it against other servers.
std::unique_ptr<Store> open_sqlite_store(const SqliteOptions& options);

// A read-only connection for another thread, so that queries never delay a commit. Open it after the store,
// and close it first.
std::unique_ptr<LocalReader> open_sqlite_reader(const SqliteOptions& options);

// For a server with no store.
std::unique_ptr<PlayerStore> open_memory_players();

// These two change nothing in `folder`, which may be read-only or in use by a server.
Inspection inspect_sqlite_store(const std::filesystem::path& folder);
// `destination` becomes a data folder. It must not hold a database yet.
void back_up_sqlite_store(const std::filesystem::path& folder, const std::filesystem::path& destination);

// Calls `reader` with the store in today's schema, while no server can open it.
void read_idle_sqlite_store(const std::filesystem::path& folder,
                            const std::function<void(Database&)>& reader);

}  // namespace snakepit::server
