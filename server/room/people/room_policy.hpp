// A room's decisions that change nothing: who may do what, and how long things are kept.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Each returns the error for the client if the answer is no.
std::optional<Error> check_join(RoomData& room, const Joiner& joiner);
// `member` is null for a spectator.
std::optional<Error> check_request(const RoomData& room, const std::string& player, const Member* member,
                                   const pb::ClientMessage& request);
std::optional<Error> check_new_config(const RoomData& room, const RoomConfig& config);

// Why the seat of a member who has just left is kept. Nothing if it is released.
std::optional<Away::Reason> reason_to_keep_seat(const RoomData& room, const Member& member, LeaveReason how,
                                                bool has_store);

// How long the room is kept while it is suspended.
Seconds suspended_lifetime(const RoomData& room, bool has_store);

// Whether a held match can start.
bool all_ready(const RoomData& room);

}  // namespace snakepit::server
