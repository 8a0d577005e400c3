// The read-only connection of a running server.
#include "common/protocol/framing.hpp"
#include "server/store/sql/players.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite_queries.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace snakepit::server {
namespace {

class SqliteReader final : public SqliteQueries<LocalReader> {
 public:
  explicit SqliteReader(const SqliteOptions& options)
      : database_(options.folder / kDatabaseName, Database::Access::ReadOnly), now_(options.now) {}

  std::string room_with_code(const std::string& code) override {
    const std::vector<pb::RoomSummary> rooms =
        summaries_in(database_.run("SELECT summary FROM rooms WHERE code = ?", code));
    return rooms.empty() ? "" : rooms.front().name();
  }

  int rooms_owned(PlayerId player) override { return count_rooms_owned(database_, player); }

  NextRun next_daily_run(PlayerId player) override { return read_next_run(database_, player, now_()); }

  std::optional<StoredRoom> parked_room(const std::string& name) override {
    Rows row =
        database_.run("SELECT id, checkpoint, saved_at FROM rooms WHERE name_key = ? AND set_aside IS NULL",
                      name_key(name));
    if (!row.next()) return std::nullopt;
    return StoredRoom{static_cast<RoomId>(row.number(0)), std::string(row.bytes(1)),
                      Seconds(std::max<std::int64_t>(unix_seconds(now_()) - row.number(2), 0))};
  }

  std::vector<pb::RoomSummary> parked_rooms(PlayerId owner) override {
    return summaries_in(
        database_.run("SELECT summary FROM rooms WHERE player = ? AND player <> 0 AND summary IS NOT NULL "
                      "AND set_aside IS NULL "
                      "ORDER BY saved_at DESC",
                      owner));
  }

  void with_tables(const TableWork& body, Flush) override {
    database_.transaction([&] { body(database_, now_()); });
  }

 private:
  Database& database() override { return database_; }
  WallClock::time_point wall_time() const override { return now_(); }

  static std::vector<pb::RoomSummary> summaries_in(Rows rows) {
    std::vector<pb::RoomSummary> summaries;
    while (rows.next()) parse(rows.bytes(0), summaries.emplace_back());
    return summaries;
  }

  Database database_;
  std::function<WallClock::time_point()> now_;
};

}  // namespace

std::unique_ptr<LocalReader> open_sqlite_reader(const SqliteOptions& options) {
  return std::make_unique<SqliteReader>(options);
}

}  // namespace snakepit::server
