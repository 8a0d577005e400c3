// What holds for every room after each advance().
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

void check_invariants(const RoomData& room);

}  // namespace snakepit::server
