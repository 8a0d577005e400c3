// From the settings that a client asks for to what a room runs on.
#pragma once

#include <map>
#include <string>

#include "common/engine/rules.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::server {

// What the host offers to every room.
struct RoomDefaults {
  int bots = 0;
  std::map<std::string, std::shared_ptr<const Map>, std::less<>> maps;  // By lower-case name.
};

// With the built-in maps.
RoomDefaults built_in_defaults();

struct RoomConfig {
  pb::RoomSettings settings;  // As normalised() leaves them.
  Rules rules;
  std::uint64_t seed = 0;
  bool ranked = false;
};

// The same for two requests that mean the same. A map's text is replaced by its digest.
// This and make_room_config() throw std::invalid_argument with a sentence for the player.
pb::RoomSettings normalised(const pb::RoomSettings& asked, const RoomDefaults& house);

RoomConfig make_room_config(const pb::RoomSettings& asked, const RoomDefaults& house,
                            std::uint64_t fresh_seed);

// The memory that a room is charged for: a little more than it takes with every seat filled.
std::size_t room_bytes(const Rules& rules);

// What a room asks of its thread each second, however few play: its ticks, and its house bots' moves.
std::int64_t room_work(const RoomConfig& plan);

// What is kept of a private room's password. Empty for none.
std::string password_digest(std::string_view room_name, std::string_view password);

// The rules of a saved plan. Its map was saved with it, since the host's files may have changed.
Rules saved_rules(const pb::RoomSettings& settings, std::shared_ptr<const Map> map);

}  // namespace snakepit::server
