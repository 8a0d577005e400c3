// Which team each member is in.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Puts new members in teams, and evens the teams out where it may.
void arrange_teams(RoomData& room);

// Returns the error for the client if it is refused.
std::optional<Error> choose_team(RoomData& room, Member& member, std::uint32_t team);

}  // namespace snakepit::server
