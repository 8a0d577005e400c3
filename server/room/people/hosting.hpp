// Who acts as host while the owner is away, and when a held match starts with no Start.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// So that an owner who only reloads the page is not replaced.
constexpr Duration kActingHostDelay = Seconds(15);

// Each returns when it should be called again, if nothing else changes.
std::optional<Time> choose_acting_host(RoomData& room, Time now);
std::optional<Time> start_if_ready(RoomData& room, Time now);

}  // namespace snakepit::server
