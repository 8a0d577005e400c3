#include "server/store/wal_checkpointer.hpp"

#include <sqlite3.h>

namespace snakepit::server {
namespace {

// As with the automatic checkpoint, a failure loses nothing: the pages stay in the WAL for the next one.
void checkpoint(const Database& database) {
  sqlite3_wal_checkpoint_v2(database.handle(), "main", SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
}

}  // namespace

WalCheckpointer::WalCheckpointer(Database& writer, const std::filesystem::path& file, std::launch launch)
    : writer_(writer), copier_(file, Database::Access::ReadWrite), launch_(launch) {
  copier_.number("PRAGMA user_version");  // A connection opens the WAL on its first read.
  const auto hook = [](void* self, sqlite3*, const char*, int wal_pages) {
    static_cast<WalCheckpointer*>(self)->after_commit(wal_pages);
    return SQLITE_OK;
  };
  sqlite3_wal_hook(writer_.handle(), hook, this);  // It replaces the automatic checkpoint.
}

WalCheckpointer::~WalCheckpointer() { sqlite3_wal_hook(writer_.handle(), nullptr, nullptr); }

void WalCheckpointer::after_commit(int wal_pages) {
  if (wal_pages <= pages_at_last_checkpoint_) pages_at_last_checkpoint_ = 0;
  const int new_pages = wal_pages - pages_at_last_checkpoint_;
  if (!copying_.valid()) {
    // With both policies, the copy is deferred if no thread can be started.
    if (new_pages >= kPages) copying_ = std::async(launch_ | std::launch::deferred, [this] { copy_most(); });
    return;
  }
  const bool running = copying_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout;
  if (running && new_pages < 2 * kPages) return;
  copying_.get();
  // The WAL starts over only if all of it has been copied when the next commit begins.
  checkpoint(writer_);
  pages_at_last_checkpoint_ = wal_pages;
}

void WalCheckpointer::copy_most() {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(copier_.handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  // The second pass takes what was committed during the first.
  for (int pass = 0; pass < 2; ++pass) {
    checkpoint(copier_);
    // SQLite leaves this to the checkpoint that reaches the end of the WAL, which is the writer's.
    file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
  }
}

}  // namespace snakepit::server
