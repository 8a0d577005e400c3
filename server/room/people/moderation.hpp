// What an owner can do about the people in a room: kick, lock, rename, mute and hand over.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Marks the player as kicked. Newcomers from `address_to_block` are kept out too, unless it is empty.
void note_kick(Roster& roster, const NamedPlayer& player, const std::string& address_to_block);

// Returns the error for the client if the request makes no sense.
std::optional<Error> moderate(RoomData& room, const pb::Moderate& request);

}  // namespace snakepit::server
