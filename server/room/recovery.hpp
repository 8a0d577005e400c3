// From what the store holds to rooms that can be played on.
#pragma once

#include "server/room/room.hpp"

namespace snakepit::server {

// A suspended room that nobody is in: a checkpoint, and no cost but its bytes.
struct SuspendedRoom {
  RoomId id = 0;
  std::string checkpoint;
  Listing listing;
  Seconds kept_for{0};
  SuspendCause stopped_by = SuspendCause::Long;
  bool restored = false;  // From the store.
  bool was_in_use = false;
};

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
Recovery recover(const std::vector<StoredRoom>& stored, const RoomDefaults& house);

// The same for rooms that were another node's. Each gets a checkpoint, which frees it of that node's journal.
Recovery take_over(const std::vector<StoredRoom>& stored, const RoomDefaults& house);

}  // namespace snakepit::server
