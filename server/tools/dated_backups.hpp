// Backups that share one folder, each named by its time.
#pragma once

#include <filesystem>

#include "server/store/store.hpp"

namespace snakepit::server {

// Backs up the store into a new folder within `backups`, and only then deletes all but the last `keep`.
// Nothing else in `backups` is touched. Returns the new folder. Throws as back_up_sqlite_store() does.
std::filesystem::path add_dated_backup(const std::filesystem::path& data,
                                       const std::filesystem::path& backups, int keep,
                                       WallClock::time_point now);

}  // namespace snakepit::server
