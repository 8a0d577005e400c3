// The file's [[room]] sections.
#pragma once

#include "common/protocol/basics.hpp"
#include "server/config/config_file.hpp"
#include "server/lobby/policy.hpp"
#include "server/room/plan.hpp"

namespace snakepit {

// Its rows write to `room`. A map's file is looked for from `folder`.
Settings settings_of(StandingRoom& room, const House& house, const std::filesystem::path& folder);

// Each can be planned. Throws std::invalid_argument with a line that starts with the place of the mistake.
std::vector<StandingRoom> standing_rooms(const std::vector<Section>& sections, const House& house,
                                         const Settings& server_settings);

}  // namespace snakepit
