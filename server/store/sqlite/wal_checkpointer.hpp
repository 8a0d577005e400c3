// SQLite's automatic checkpoint copies and syncs the whole WAL inside a commit, and every room would wait
// tens of milliseconds for it. This does most of that on another thread, and leaves the writer only the last
// few pages.
#pragma once

#include <future>

#include "server/store/sqlite/sqlite.hpp"

namespace snakepit::server {

// Only copy_most() runs off the writer's thread.
class WalCheckpointer {
 public:
  // A checkpoint starts after this many pages. If the WAL grows by as many again, the writer waits for it.
  static constexpr int kPages = 16'000;

  // `writer` is a connection to `file`, and must outlive this.
  WalCheckpointer(Database& writer, const std::filesystem::path& file, std::launch launch);
  ~WalCheckpointer();
  WalCheckpointer(const WalCheckpointer&) = delete;
  WalCheckpointer& operator=(const WalCheckpointer&) = delete;

 private:
  void after_commit(int wal_pages);
  void copy_most();

  Database& writer_;
  Database copier_;
  std::launch launch_;
  std::future<void> copying_;  // Valid from the start of a checkpoint until the WAL restarts.
};

}  // namespace snakepit::server
