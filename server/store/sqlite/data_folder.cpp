#include "server/store/sqlite/data_folder.hpp"

#include <sys/file.h>

#include <fcntl.h>
#include <unistd.h>
#include <cstring>

namespace snakepit::server {
namespace {

namespace fs = std::filesystem;

}  // namespace

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) throw StoreError(error.message());
}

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

FolderLock::FolderLock(const fs::path& folder, Kind kind)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw StoreError(std::strerror(errno));
  held_ = flock(descriptor_, (kind == Kind::Exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0;
}

FolderLock::~FolderLock() { ::close(descriptor_); }

void FolderLock::require_held() const {
  if (!held_) throw StoreError("another server is using it, or a check or backup is");
}

}  // namespace snakepit::server
