// The rules that a room's settings stand for.
#pragma once

#include <map>
#include <string>

#include "common/engine/rules.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit {

using NamedMaps = std::map<std::string, std::shared_ptr<const Map>, std::less<>>;  // By lower-case name.

const NamedMaps& built_in_named_maps();

// Leaves out the map. In a cup, it leaves out what does not apply to the mode in play.
Overrides overrides_of(const pb::RoomSettings& settings);

// The seed picks or generates the map. Throws std::invalid_argument with a sentence for the player.
Rules rules_from(const pb::RoomSettings& settings, std::uint64_t seed,
                 const NamedMaps& maps = built_in_named_maps());

}  // namespace snakepit
