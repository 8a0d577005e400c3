// The table that players get at the end of a match.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Keeps each member's MatchRecord up to date. `new_match` is whether this tick started one.
void note_tick(RoomData& room, const Inputs& inputs, const Events& events, bool new_match);

// For the tick that ended a match: sets the room's results, and adds to its cup.
void finish_match(RoomData& room);

}  // namespace snakepit::server
