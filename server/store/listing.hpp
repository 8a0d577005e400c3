// What the lobby knows of a room.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/protocol/basics.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::server {

constexpr std::size_t kMaxListedRooms = 200;

struct Listing {
  pb::RoomSummary summary;
  std::string quick_key;                                         // Its settings, if a quick match made it.
  std::vector<std::pair<std::string, pb::PlayerKind>> kept_for;  // Players who are away.

  // Only the room's own node needs these.
  std::string lock;                  // As in its checkpoint.
  std::size_t bytes = 0;             // Of memory, while it is not suspended.
  std::int64_t work = 0;             // Likewise, as room_work() counts it.
  std::vector<std::string> members;  // Of a private room: who has a seat, and so needs no password.
};

inline bool is_live(const pb::RoomSummary& room) { return room.activity() != pb::ACTIVITY_SUSPENDED; }
// In everyone's room list.
inline bool is_shown(const pb::RoomSummary& room) {
  return is_live(room) && (!room.locked() || room.standing());
}
// A quick match may seat one more beside `players`.
inline bool is_vacant(const pb::RoomSummary& room, std::uint32_t players) {
  return players < room.seats() && room.activity() != pb::ACTIVITY_PAUSED;
}

// What a quick match is looking for.
struct MatchQuery {
  std::string quick_key;  // Empty for a spectator who would watch any room that is not private.
  std::string player;
  pb::PlayerKind kind = pb::PLAYER_KIND_PERSON;
  bool watch = false;
};

}  // namespace snakepit::server
