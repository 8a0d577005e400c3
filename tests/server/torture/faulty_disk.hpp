// Makes SQLite's own writes fail part-way, by replacing the system calls of its default VFS.
#pragma once

#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <functional>
#include <optional>
#include <utility>

namespace snakepit::server {

// One at a time, on one thread.
class FaultyDisk {
 public:
  FaultyDisk() {
    current = this;
    replace(reinterpret_cast<sqlite3_syscall_ptr>(&write_at));
  }
  ~FaultyDisk() {
    replace(nullptr);
    current = nullptr;
  }
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;

  // Writes stop after this many more bytes, even in the middle of one, and then fail with `error`.
  void fail_after(std::size_t bytes, int error, std::function<void()> on_first_failure = {}) {
    bytes_left_ = bytes;
    error_ = error;
    on_first_failure_ = std::move(on_first_failure);
  }
  void repair() { fail_after(SIZE_MAX, 0); }

  int failures = 0;

 private:
  static void replace(sqlite3_syscall_ptr call) {
    sqlite3_vfs* vfs = sqlite3_vfs_find(nullptr);
    for (const char* name : {"pwrite", "pwrite64"}) vfs->xSetSystemCall(vfs, name, call);
  }

  static ssize_t write_at(int file, const void* bytes, std::size_t size, off_t offset) {
    FaultyDisk& disk = *current;
    size = std::min(size, disk.bytes_left_);
    disk.bytes_left_ -= size;
    if (size > 0) return pwrite(file, bytes, size, offset);
    ++disk.failures;
    if (disk.on_first_failure_) std::exchange(disk.on_first_failure_, nullptr)();
    errno = disk.error_;
    return -1;
  }

  static inline FaultyDisk* current = nullptr;
  std::size_t bytes_left_ = SIZE_MAX;
  int error_ = 0;
  std::function<void()> on_first_failure_;
};

}  // namespace snakepit::server
