// Rebuilds rooms from the store's checkpoints and journal.
#pragma once

#include "server/room/room.hpp"

namespace snakepit::server {

// A suspended room with no spectators. Only its checkpoint is kept in memory.
struct SuspendedRoom {
  RoomId id = 0;
  std::string checkpoint;
  Listing listing;
  Seconds lifetime{0};
  SuspendCause cause = SuspendCause::LeftOrRestarted;
  bool restored = false;  // From the store.
  bool was_in_use = false;
  Seconds age{0};  // How long it has been suspended.
  bool parks = false;
  bool has_scores_to_post = false;
};

class Room;
SuspendedRoom suspended_form(RoomId id, const Room& room);

struct DamagedRoom {
  RoomId id = 0;
  std::string why;
};

struct Recovery {
  std::vector<SuspendedRoom> rooms;
  std::vector<DamagedRoom> damaged;
  Write write;  // Brings the checkpoints up to date.
  std::int64_t ticks_replayed = 0;
};

// Replays each room's journal against its hashes. It changes nothing in the store.
Recovery recover(const std::vector<StoredRoom>& stored, const RoomDefaults& defaults);

// The same for rooms that were parked or another node's. Each gets a new checkpoint, so that it is this
// node's and needs no other journal.
Recovery take_over(const std::vector<StoredRoom>& stored, const RoomDefaults& defaults);

}  // namespace snakepit::server
