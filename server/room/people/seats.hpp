// Who gets a seat, and for how long a seat is kept.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// For a player who is away and has no snake in play.
constexpr Duration kIdleSeatLifetime = Seconds(60);

// The seat that the joiner already has: by token, kept while they are away, or one that they ask to take
// over.
Member* seat_kept_for(Roster& roster, const Joiner& joiner);

// For a joiner who has none. Returns the error if no seat can be had.
std::optional<Error> check_new_seat(const RoomData& room, const Joiner& joiner);

// In a full room: the house bot, or else the player long gone, who gives way to a newcomer.
const Member* member_to_displace(const Roster& roster);

// Why the seat of a member who has just left is kept. Nothing if it is released.
std::optional<Away::Reason> reason_to_keep_seat(const RoomData& room, const Member& member, LeaveReason how);

// The error if new settings have too few seats for those who are here.
std::optional<Error> check_seats_fit(const Roster& roster, const Rules& rules);

// How long the room is kept while it is suspended.
Seconds suspended_lifetime(const RoomData& room);

}  // namespace snakepit::server
