#include "server/tools/dated_backups.hpp"

#include <fmt/chrono.h>
#include <fnmatch.h>

#include <algorithm>

#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace snakepit::server {

std::filesystem::path add_dated_backup(const std::filesystem::path& data,
                                       const std::filesystem::path& backups, int keep,
                                       WallClock::time_point now) {
  namespace fs = std::filesystem;
  const auto millis = std::chrono::duration_cast<Millis>(now.time_since_epoch()).count() % 1000;
  fs::path added =
      backups / fmt::format("{:%FT%H%M%S}.{:03}Z", fmt::gmtime(WallClock::to_time_t(now)), millis);
  back_up_sqlite_store(data, added);

  std::vector<fs::path> earlier;
  for (const fs::directory_entry& entry : fs::directory_iterator(backups)) {
    const fs::path& folder = entry.path();
    if (fnmatch(R"(2???-??-??T??????.???Z)", folder.filename().c_str(), 0) != 0 || folder == added) continue;
    // One that was cut short must not push a whole one out, and a server may be running from one.
    if (const FolderLock lock(folder, FolderLock::Kind::Exclusive);
        !lock.held() || fs::equivalent(folder, data))
      continue;
    if (fs::exists(folder / kDatabaseName)) {
      earlier.push_back(folder);
    } else {
      fs::remove_all(folder);
    }
  }
  std::sort(earlier.rbegin(), earlier.rend());
  for (std::size_t index = keep - 1; index < earlier.size(); ++index) fs::remove_all(earlier[index]);
  return added;
}

}  // namespace snakepit::server
