// Turns the settings that a client asks for into the rules, map and seed that a room runs on.
#pragma once

#include <string>
#include <variant>

#include "common/snapshot/room_rules.hpp"
#include "server/runtime/outbox.hpp"
#include "server/store/daily.hpp"

namespace snakepit::server {

constexpr std::size_t kMaxLeaderboardKeyBytes = 32;

// What the server's settings give every room.
struct RoomDefaults {
  int bots = 0;
  bool chat = true;
  NamedMaps maps;
  bool auto_bots = false;  // See RoomSettings.auto_bots.
};

// With the built-in maps.
RoomDefaults built_in_defaults();

struct RoomConfig {
  pb::RoomSettings settings;  // As normalised() leaves them.
  Rules rules;
  std::uint64_t seed = 0;
  bool ranked = false;
  std::string leaderboard;  // The key of the one that it ranks on. Empty for the mode's own.
  std::string map_name;     // Of a shared map.
  std::optional<saved::DailyRun> daily;
};

// Whether it is a mode's name, or has the form "map:ID" or "daily:DATE".
bool is_leaderboard_key(std::string_view key);

// For settings that a person asks for: a match with a lobby or teams gets a limit if it has none.
void give_matches_an_end(pb::RoomSettings& settings);

// For a quick match, whoever asks for it, so that people and bots still meet.
void choose_auto_bots(pb::RoomSettings& settings, const RoomDefaults& defaults);

// Fills in defaults, so that requests that mean the same are equal. A map's text is replaced by its digest.
// This and make_room_config() throw std::invalid_argument with a sentence for the player.
pb::RoomSettings normalised(const pb::RoomSettings& asked, const RoomDefaults& defaults);

RoomConfig make_room_config(const pb::RoomSettings& asked, const RoomDefaults& defaults,
                            std::uint64_t fresh_seed);

RoomConfig daily_config(const NextRun& next);

// The config for `settings.cup(game)`.
RoomConfig cup_game_config(const RoomConfig& previous, int game);

// As make_room_config(), with a BAD_SETTINGS error in place of the exception.
using ConfigResult = std::variant<RoomConfig, Error>;
ConfigResult try_room_config(const pb::RoomSettings& asked, const RoomDefaults& defaults,
                             std::uint64_t fresh_seed);

// The id, which may be damaged, if the settings name a shared map. make_room_config() then needs that map in
// its `defaults`, under the same name.
std::optional<std::string> shared_map_of(const pb::RoomSettings& asked);

// Whether make_room_config() may parse or generate a map, which is too slow for a tick thread.
bool needs_map_work(const pb::RoomSettings& asked);

// The memory that a room is charged for: a little more than it takes with every seat filled.
std::size_t room_bytes(const Rules& rules);

// Ticks plus house bots' moves in a second: the work that a room causes even with no players.
std::int64_t room_work(const RoomConfig& config, int bots_present = 0);

// The rules of a saved room. The map comes from the checkpoint, since the server's files may have changed.
Rules saved_rules(const pb::RoomSettings& settings, std::shared_ptr<const Map> map, std::uint32_t version);

}  // namespace snakepit::server
