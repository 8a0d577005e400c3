// A room as its clients and the lobby are told of it.
#pragma once

#include "server/room/people/authorize.hpp"
#include "server/room/state/room_data.hpp"
#include "server/store/listing.hpp"

namespace snakepit::server {

// Each appends one frame.
void append_room_state(std::string& out, const RoomData& room, std::uint32_t request_id = 0);
void append_schedule(std::string& out, const RoomData& room);
void append_keyframe(std::string& out, const RoomData& room);

// RoomState, Schedule and Keyframe: all that a client needs to follow the stream from here.
std::string sync_frames(const RoomData& room);

struct SeatGrant {
  SeatId seat = 0;
  std::string token;
  bool resumed = false;
};

// A spectator gets no seat.
std::string joined_frame(const RoomData& room, std::uint32_t request_id,
                         const std::optional<SeatGrant>& grant = std::nullopt);

std::string results_frame(const RoomData& room);
std::string permissions_frame(const RoomData& room, const Permissions& permissions);
std::string invite_frame(const RoomData& room);

Listing room_listing(const RoomData& room);

}  // namespace snakepit::server
