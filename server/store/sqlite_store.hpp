// The store in an SQLite file.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "server/store/store.hpp"

namespace snakepit {

using WallClock = std::chrono::system_clock;

enum class Durability {
  Process,  // A commit survives the death of the process. Power loss may undo the last ones.
  Power,    // Each commit is synced to the disk.
};

struct Retention {
  std::chrono::days replay_age{30};
  std::int64_t replay_bytes = std::int64_t{512} << 20;
};

struct SqliteOptions {
  std::filesystem::path folder;
  Durability durability = Durability::Process;
  Retention retention;
  std::function<WallClock::time_point()> now = WallClock::now;
};

// These throw StoreError with a line that says what to do.

// Makes or migrates the database, and holds it against other servers.
std::unique_ptr<Store> open_sqlite_store(const SqliteOptions& options);

struct Inspection {
  StoreContents contents;
  std::vector<std::string> faults;
  int replays = 0;
};

// These two only read, so a server may be running.
Inspection inspect_sqlite_store(const std::filesystem::path& folder);
// `destination` becomes a data folder. It must not hold a database yet.
void back_up_sqlite_store(const std::filesystem::path& folder, const std::filesystem::path& destination);

}  // namespace snakepit
