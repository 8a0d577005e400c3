#include "server/admin/store_usage.hpp"

namespace snakepit::server::admin {

StoreUsage measure_store(Parts& parts) {
  static constexpr std::array<std::pair<const char*, const char*>, 5> kKinds{{
      {"replays", "SELECT count(*), CAST(sum(bytes) AS BIGINT) FROM replays"},
      {"rooms", "SELECT count(*), CAST(sum(length(checkpoint)) AS BIGINT) FROM rooms"},
      {"maps", "SELECT count(*), CAST(sum(length(contents)) AS BIGINT) FROM shared_maps"},
      {"scripts", "SELECT count(*), CAST(sum(bytes) AS BIGINT) FROM scripts"},
      {"league_games", "SELECT count(*), CAST(sum(bytes) AS BIGINT) FROM league_games"},
  }};
  StoreUsage usage;
  std::int64_t counted = 0;
  for (const auto& kind : kKinds) {
    parts.store.read([&](Sql& sql, WallClock::time_point) {
      Rows row = sql.run(kind.second);
      row.next();
      usage.kinds.push_back({kind.first, row.number(0), row.number(1)});
      counted += row.number(1);
    });
  }
  usage.replay_bytes = usage.kinds.front().bytes;
  parts.store.read([&](Sql& sql, WallClock::time_point) {
    usage.players = sql.number("SELECT count(*) FROM players");
    if (parts.clustered()) usage.bytes = sql.number("SELECT pg_database_size(current_database())");
  });
  if (parts.store_kind == StoreKind::Local) {
    std::error_code error;
    for (const char* name : {"snakepit.db", "snakepit.db-wal"}) {
      const std::uintmax_t size = std::filesystem::file_size(parts.folder / name, error);
      if (!error) usage.bytes += static_cast<std::int64_t>(size);
    }
    if (const auto disk = std::filesystem::space(parts.folder, error); !error) usage.disk = disk;
  }
  usage.kinds.push_back({"other", usage.players, std::max<std::int64_t>(usage.bytes - counted, 0)});
  return usage;
}

}  // namespace snakepit::server::admin
