// The points that a cup carries from game to game.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Adds a game that has just ended to the room's cup, and the cup's points to its results.
void add_game_to_cup(RoomData& room, pb::Results& results);

// The config that follows, once a game of a cup has ended and its pause is over.
std::optional<RoomConfig> advance_cup(RoomData& room);

}  // namespace snakepit::server
