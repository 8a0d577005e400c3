// The file's [[room]] sections.
#pragma once

#include "common/protocol/basics.hpp"
#include "server/config/config_file.hpp"
#include "server/room/room_config.hpp"
#include "server/session/policy.hpp"

namespace snakepit::server {

// Its rows write to `room`. A map's file is looked for from `folder`.
Settings settings_of(StandingRoom& room, const RoomDefaults& house, const std::filesystem::path& folder);

// Each can be planned. Throws std::invalid_argument with a line that starts with the place of the mistake.
std::vector<StandingRoom> standing_rooms(const ConfigFile& file, const RoomDefaults& house,
                                         const Settings& server_settings);

}  // namespace snakepit::server
