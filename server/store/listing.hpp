// What the lobby knows of a room, and the rules by which rooms are listed and matched. The in-memory
// Directory and PostgreSQL's listings table both index the predicates below.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/protocol/basics.hpp"
#include "server/runtime/ids.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {

constexpr std::size_t kMaxListedRooms = 200;

struct Listing {
  pb::RoomSummary summary;
  std::string quick_key;                                          // Its settings, if a quick match made it.
  std::vector<std::pair<PlayerId, pb::PlayerKind>> away_players;  // Who has a game to resume here.
  std::string code;

  // Only the room's own node needs these.
  std::string password_digest;  // Empty for a public room.
  std::string invite_key;
  PlayerId owner = 0;             // If the room lasts.
  PlayerId runner = 0;            // If it is for the daily course.
  std::size_t bytes = 0;          // Of memory, while it is not suspended.
  std::int64_t work = 0;          // As room_work() counts it, while it is not suspended.
  std::vector<PlayerId> invited;  // Of a private room: who needs no password.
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
  PlayerId player = 0;
  pb::PlayerKind kind = pb::PLAYER_KIND_PERSON;
  bool watch = false;
};

// Higher is better: a running game that keeps the player's seat, then the fullest running game, then the
// player's own suspended game.
struct MatchScore {
  bool live = false;
  bool yours = false;
  std::uint32_t players = 0;

  friend auto operator<=>(const MatchScore&, const MatchScore&) = default;
};

// Nothing if the room does not match. `reserved_seats` are taken by players who are on their way in.
std::optional<MatchScore> match_score(const Listing& listing, const MatchQuery& query,
                                      std::uint32_t reserved_seats = 0);

// Appends a room unless the list is full, and returns whether it did.
bool add_to_list(pb::RoomList& list, const pb::RoomSummary& room, bool yours, bool owned = false);

}  // namespace snakepit::server
