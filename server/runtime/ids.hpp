// How connections and rooms refer to each other across threads.
#pragma once

#include <cstdint>

namespace snakepit::server {

using RoomId = std::uint64_t;  // Random, below 2^63, and never used again.

struct RoomAddress {
  RoomId room = 0;
  std::uint32_t thread = 0;
};

// Slots are reused, so the serial number tells whether the connection is still the same one.
struct ConnectionId {
  std::uint32_t thread = 0;
  std::uint32_t slot = 0;
  std::uint64_t serial = 0;
};

enum class LeaveReason {
  Quit,
  Dropped,
  Removed,  // By the server's administrator. No seat or game is kept.
};

}  // namespace snakepit::server
