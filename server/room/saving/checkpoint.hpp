// A room and its roster as the store keeps them.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

void save_roster(const Roster& roster, saved::Roster& out);
// Members who were connected come back as Connected to no subscriber. Throws std::invalid_argument if the
// record is damaged.
Roster load_roster(const saved::Roster& saved, int seats);

std::string save_checkpoint(const RoomData& room);
// Throws std::invalid_argument if the checkpoint is damaged.
RoomData load_checkpoint(RoomId id, const saved::Checkpoint& checkpoint, TickSchedule schedule);

}  // namespace snakepit::server
