// Each member's colour and pattern.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Gives a look of its own to every member who has none that suits its team.
void assign_looks(Roster& roster);

// Returns the error for the client if it is refused.
std::optional<Error> choose_look(RoomData& room, Member& member, const pb::Look& look);

}  // namespace snakepit::server
