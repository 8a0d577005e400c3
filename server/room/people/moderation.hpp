// What a host can do about the people in a room: lock it, block addresses, rename, mute and hand over.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// For a joiner who wants a new seat. Returns the error if the lock or a block keeps them out.
std::optional<Error> check_entry(const Roster& roster, const std::string& room_name, const Joiner& joiner);

// Remembers that this player got in, so that they may come back while others are kept out.
void note_admitted(Roster& roster, const std::string& player);

// Keeps new names from this member's address out, for as long as the member is banned.
void block_address(Roster& roster, const Member& member);

// The name that the host gave this player, or else their own.
std::string name_in_room(const Roster& roster, const std::string& player);

bool is_muted(const Roster& roster, const std::string& player);

// `sender` is the host, or stands in for them. Returns the error for the client if the request is refused.
std::optional<Error> moderate(RoomData& room, const std::string& sender, const pb::Moderate& request);

}  // namespace snakepit::server
