// The file's [[room]] sections.
#pragma once

#include "common/protocol/basics.hpp"
#include "server/config/config_file.hpp"
#include "server/room/state/room_config.hpp"
#include "server/session/policy.hpp"

namespace snakepit::server {

// Its rows write to `room`. A map's file is looked for from `folder`.
Settings settings_of(StandingRoom& room, const RoomDefaults& defaults, const std::filesystem::path& folder);

// Checks that each room's settings are valid. Throws std::invalid_argument with a line that starts with the
// place of the mistake.
std::vector<StandingRoom> standing_rooms(const ConfigFile& file, const RoomDefaults& defaults,
                                         const Settings& server_settings);

}  // namespace snakepit::server
