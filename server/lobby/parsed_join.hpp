// A Join whose room name, code and settings have been checked, and what routing has learnt of it so far.
#pragma once

#include "server/room/state/room_config.hpp"
#include "server/session/backend.hpp"

namespace snakepit::server {

struct ParsedJoin : JoinRequest {
  std::string room;  // Empty for a quick match, and until a code has been looked up.
  std::string code;
  MatchQuery query;                 // For a quick match.
  std::optional<NextRun> next_run;  // If it starts a run of the daily course.
  // For the room that it would create.
  bool name_is_free = false;  // No parked room has it.
  std::optional<int> rooms_owned;
  std::optional<RoomConfig> config;
};

// Fills in `room`, `code` and `query`.
std::optional<Error> parse_join(ParsedJoin& request, const RoomDefaults& defaults);

// The same for two requests that would create the same room.
std::string room_key(const ParsedJoin& request);
std::string named_room_key(const std::string& name);

}  // namespace snakepit::server
