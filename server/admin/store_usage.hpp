// How large the store is.
#pragma once

#include "server/admin/admin_parts.hpp"

namespace snakepit::server::admin {

struct StoreUsage {
  struct Kind {
    const char* name;
    std::int64_t count;
    std::int64_t bytes;
  };

  std::int64_t bytes = 0;
  std::int64_t replay_bytes = 0;
  std::int64_t players = 0;
  std::vector<Kind> kinds;                          // They add up to `bytes`, if that is not less.
  std::optional<std::filesystem::space_info> disk;  // Only PostgreSQL's own host knows it in a cluster.
};

// Throws StoreError.
StoreUsage measure_store(Parts& parts);

}  // namespace snakepit::server::admin
