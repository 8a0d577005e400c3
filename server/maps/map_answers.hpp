// The answers to the map editor's requests that need no store. All are too slow for a tick thread.
#pragma once

#include "common/snapshot/room_rules.hpp"
#include "snakepit/v1/maps.pb.h"

namespace snakepit::server {

// These throw std::invalid_argument with a sentence for the player.
pb::MapSource source_of_file(std::string_view file);
pb::MapSource source_of_named(const NamedMaps& maps, const std::string& name);
pb::MapSource source_of_arena(const pb::MapSize& size, std::uint64_t seed);
pb::MapSource source_of(const Map& map);
// The text form of a map that can be played.
std::string playable_text(std::string_view file);

}  // namespace snakepit::server
