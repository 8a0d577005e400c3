#include "server/store/sql/shared_maps.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/protocol/map_id.hpp"
#include "server/store/sql/scores.hpp"

namespace snakepit::server {
namespace {

bool make_room_for_a_map(Sql& sql, WallClock::time_point now) {
  if (sql.number("SELECT count(*) FROM shared_maps") < kMaxSharedMaps) return true;
  Rows unused = sql.run("SELECT id FROM shared_maps WHERE used_at <= ? ORDER BY used_at LIMIT 1",
                        unix_seconds(now - kUnusedLifetime));
  return unused.next() && delete_shared_map(sql, std::string(unused.bytes(0)));
}

}  // namespace

Sharing add_shared_map(Sql& sql, const StoredMap& map, WallClock::time_point now) {
  if (sql.run("SELECT 1 FROM shared_maps WHERE id = ?", map.id).next()) return Sharing::Done;
  if (sql.number("SELECT count(*) FROM shared_maps WHERE player = ?", map.player) >= kMaxMapsOfAPlayer)
    return Sharing::PlayerIsFull;
  if (!make_room_for_a_map(sql, now)) return Sharing::ServerIsFull;
  sql.run("INSERT INTO shared_maps VALUES (?1, ?2, ?3, ?4, ?4, ?5) ON CONFLICT DO NOTHING", map.id,
          map.player, map.name, unix_seconds(now), Blob{map.text});
  return Sharing::Done;
}

std::optional<StoredMap> open_shared_map(Sql& sql, const std::string& id, WallClock::time_point now) {
  // At most one write a day.
  sql.run("UPDATE shared_maps SET used_at = ? WHERE id = ? AND used_at < ?", unix_seconds(now), id,
          unix_seconds(now - std::chrono::days(1)));
  Rows row = sql.run(
      "SELECT player, m.name, contents, p.name FROM shared_maps AS m LEFT JOIN players AS p ON p.id = player "
      "WHERE m.id = ?",
      id);
  if (!row.next()) return std::nullopt;
  return StoredMap{id, static_cast<PlayerId>(row.number(0)), std::string(row.bytes(1)),
                   std::string(row.bytes(2)), std::string(row.bytes(3))};
}

std::vector<StoredMap> maps_shared_by(Sql& sql, PlayerId player) {
  Rows rows = sql.run(
      "SELECT m.id, m.name, p.name FROM shared_maps AS m LEFT JOIN players AS p ON p.id = player "
      "WHERE player = ? ORDER BY shared_at DESC, m.id",
      player);
  std::vector<StoredMap> maps;
  while (rows.next())
    maps.push_back(
        {std::string(rows.bytes(0)), player, std::string(rows.bytes(1)), "", std::string(rows.bytes(2))});
  return maps;
}

bool delete_shared_map(Sql& sql, const std::string& id) {
  if (sql.run("DELETE FROM shared_maps WHERE id = ?", id).changed() == 0) return false;
  drop_leaderboard(sql, std::string(kSharedMapPrefix) + id);
  return true;
}

bool is_board_of_deleted_map(Sql& sql, std::string_view leaderboard) {
  return leaderboard.starts_with(kSharedMapPrefix) &&
         !sql.run("SELECT 1 FROM shared_maps WHERE id = ?", leaderboard.substr(kSharedMapPrefix.size()))
              .next();
}

std::string shared_map_id(PlayerId player, std::string_view name, std::string_view text) {
  return make_map_id(fmt::format("{}\n{}\n{}", player, name, text));
}

void inspect_shared_maps(Sql& sql, Inspection& found) {
  for (Rows ids = sql.run("SELECT id FROM shared_maps"); ids.next();) {
    Rows map = sql.run("SELECT player, name, contents FROM shared_maps WHERE id = ?", ids.bytes(0));
    if (map.next() && shared_map_id(map.number(0), map.bytes(1), map.bytes(2)) != ids.bytes(0))
      found.faults.push_back(fmt::format("the shared map {} is damaged", printable(ids.bytes(0))));
  }
}

}  // namespace snakepit::server
