// The folder that holds a store's files.
#pragma once

#include <fmt/format.h>

#include <filesystem>

#include "common/base/text.hpp"
#include "server/store/sqlite/sqlite.hpp"

namespace snakepit::server {

constexpr const char* kDatabaseName = "snakepit.db";
constexpr const char* kWalName = "snakepit.db-wal";

void make_private_folder(const std::filesystem::path& folder);

// Throws DamagedDatabase for what SQLite would take for a new database, deleting its WAL.
void refuse_lost_database(const std::filesystem::path& folder);

// The kernel releases it when the process ends, however it ends.
class FolderLock {
 public:
  enum class Kind { Exclusive, Shared };

  FolderLock(const std::filesystem::path& folder, Kind kind);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

  bool held() const { return held_; }
  void require_held() const;

 private:
  int descriptor_;
  bool held_ = false;
};

// Runs the action, and turns its failure into one line that says what to do.
template <typename Action>
auto with_error_context(const char* verb, const std::filesystem::path& folder, const char* advice,
                        Action action) {
  try {
    return action();
  } catch (const DamagedDatabase&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw StoreError(printable(
        fmt::format("cannot {} the store in {}: {}. {}", verb, folder.string(), error.what(), advice)));
  }
}

}  // namespace snakepit::server
