// The only place that says who may do what in a room.
#pragma once

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

enum class Role : std::uint8_t {
  Guest = pb::ROLE_GUEST,
  ActingHost = pb::ROLE_ACTING_HOST,
  Owner = pb::ROLE_OWNER
};

enum class Action : std::uint8_t {
  Follow = pb::ACTION_UNSPECIFIED,  // Anyone who is in the room may.
  Join = pb::ACTION_JOIN,
  Watch = pb::ACTION_WATCH,
  Play = pb::ACTION_PLAY,
  Chat = pb::ACTION_CHAT,
  ChooseTeam = pb::ACTION_CHOOSE_TEAM,
  Start = pb::ACTION_START,
  Pause = pb::ACTION_PAUSE,
  Resume = pb::ACTION_RESUME,
  EndMatch = pb::ACTION_END_MATCH,
  Configure = pb::ACTION_CONFIGURE,
  Moderate = pb::ACTION_MODERATE,
  Close = pb::ACTION_CLOSE,
};

struct Requester {
  PlayerId player = 0;
  const Member* seat = nullptr;  // For a Join, the seat that is kept for them.
  std::string_view address;      // Only for a Join or a Watch.
};

Role role_of(const Roster& roster, PlayerId player);

// The error for the client, if the answer is no. The lobby has checked a private room's password.
std::optional<Error> authorize(const RoomData& room, const Requester& who, Action action);

// What a client should offer: the actions that are allowed and would have an effect now.
class Permissions {
 public:
  Permissions(const RoomData& room, const Requester& who);

  Role role() const { return role_; }
  std::uint32_t bits() const { return actions_ << 2 | static_cast<std::uint32_t>(role_); }
  void write(pb::Permissions& out) const;

 private:
  Role role_;
  std::uint32_t actions_ = 0;
};

}  // namespace snakepit::server
