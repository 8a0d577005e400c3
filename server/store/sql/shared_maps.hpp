// The table of shared maps, in either database. The caller holds the transaction.
#pragma once

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

constexpr int kMaxMapsOfAPlayer = 30;
constexpr int kMaxSharedMaps = 2000;

struct StoredMap {
  std::string id;
  PlayerId player = 0;  // Who shared it.
  std::string name;
  std::string text;
  std::string author;  // That player's name now. It is not stored with the map.
};

enum class Sharing : std::uint8_t { Done, PlayerIsFull, ServerIsFull };

// Does nothing if the id is there already. A full server makes room by deleting the map that has gone unused
// longest, if that is kUnusedLifetime or more.
Sharing add_shared_map(Sql& sql, const StoredMap& map, WallClock::time_point now);
// Counts as a use.
std::optional<StoredMap> open_shared_map(Sql& sql, const std::string& id, WallClock::time_point now);
// Newest first, and without their text.
std::vector<StoredMap> maps_shared_by(Sql& sql, PlayerId player);
// With its leaderboard. Returns whether there was such a map.
bool delete_shared_map(Sql& sql, const std::string& id);
// A room may play on after its map has been deleted, and must not start that leaderboard again.
bool is_board_of_deleted_map(Sql& sql, std::string_view leaderboard);

std::string shared_map_id(PlayerId player, std::string_view name, std::string_view text);
// Reports the maps whose contents do not match their ids.
void inspect_shared_maps(Sql& sql, Inspection& found);

}  // namespace snakepit::server
