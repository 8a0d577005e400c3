// How players, connections and rooms are referred to across threads.
#pragma once

#include <cstdint>
#include <string>

namespace snakepit::server {

using RoomId = std::uint64_t;  // Random, below 2^63, and never used again.

using PlayerId = std::uint64_t;  // Below 2^63, and never changes. 0 is nobody.

struct NamedPlayer {
  PlayerId id = 0;
  std::string name;
};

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
