// How many house bots a room has.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

void add_house_bots(RoomData& room);

// The value of RoomSettings.house_bots that gives this many now.
int house_bots_setting_for(const RoomData& room, int bots);

// A house bot that should leave now. One that is alive in a round plays that round out.
const Member* spare_house_bot(const RoomData& room);

}  // namespace snakepit::server
