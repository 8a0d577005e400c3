// What a room remembers of the players who have been in it, and what it calls them.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// For a joiner who has been let in.
void note_arrival(RoomData& room, const Joiner& joiner);

// Shows the player under the name that the room now has for them, in seats and in results.
void relabel(RoomData& room, const NamedPlayer& player);

// Takes the name out of seats, results and the cup. Returns whether it was there.
bool hide_in_room(const saved::HiddenName& hidden, RoomData& room);

}  // namespace snakepit::server
