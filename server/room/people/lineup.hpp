// Who plays as what: how many house bots a room has, and each member's team and look.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

int wanted_house_bots(const RoomData& room);
// The value of RoomSettings.house_bots that gives this many now.
int house_bots_setting_for(const RoomData& room, int bots);

// A house bot that should leave now. One that is alive in a round plays that round out.
const Member* spare_house_bot(const RoomData& room);

// Puts new members in teams, evens the teams out where it may, and gives every member a look of its own.
void arrange_lineup(RoomData& room);

// Each returns the error for the client if it is refused.
std::optional<Error> choose_look(RoomData& room, Member& member, const pb::Look& look);
std::optional<Error> choose_team(RoomData& room, Member& member, std::uint32_t team);

}  // namespace snakepit::server
