#include "server/store/sqlite/wal_checkpointer.hpp"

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
  if (wal_pages < kPages) {
    copying_ = {};
  } else if (!copying_.valid()) {
    // Adding `deferred` makes std::async fall back to this thread if it cannot start one.
    copying_ = std::async(launch_ | std::launch::deferred, [this] { copy_most(); });
  } else if (wal_pages >= 2 * kPages ||
             copying_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout) {
    copying_.wait();
    // The WAL restarts once a commit finds all of it copied and no reader in it. Until then this repeats.
    checkpoint(writer_);
  }
}

// This must checkpoint only once. Before 3.51.3, SQLite can lose commits if the WAL restarts while a
// checkpoint is starting (sqlite.org/wal.html, "The WAL-Reset Bug"). It cannot restart here, as the last
// commit is still uncopied.
void WalCheckpointer::copy_most() {
  checkpoint(copier_);
  // SQLite syncs the database only when a checkpoint reaches the WAL's end. Sync now, so that the writer has
  // little left to sync. The kernel reports a failure to the writer's own sync too.
  sqlite3_file* file = nullptr;
  sqlite3_file_control(copier_.handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  file->pMethods->xSync(file, SQLITE_SYNC_NORMAL);
}

}  // namespace snakepit::server
