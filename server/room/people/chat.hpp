// Chat, emotes and bots' shouts: checked here, passed on to the room, and never stored.
#pragma once

#include <variant>

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// The frame to send to the room, or the error for the sender.
using Relayed = std::variant<std::string, Error>;

// `member` is null for a host who is watching.
Relayed relay_say(const RoomData& room, PlayerId player, const Member* member, const pb::Say& say);
Relayed relay_shout(const RoomData& room, const Member& member, const pb::Shout& shout);

}  // namespace snakepit::server
