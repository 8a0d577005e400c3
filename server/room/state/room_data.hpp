// A room's state, as a value that the room's parts read.
#pragma once

#include "server/room/state/lifecycle.hpp"
#include "server/room/state/room_config.hpp"
#include "server/room/state/roster.hpp"
#include "server/room/state/tick_schedule.hpp"

namespace snakepit::server {

enum class RoomKind : std::uint8_t {
  Hosted,    // A player made it by name, and is its host.
  Quick,     // A quick match made it.
  Standing,  // The server's config declares it.
};

struct RoomData {
  Game game;
  Roster roster;
  Lifecycle lifecycle;
  TickSchedule schedule;
  RoomKind kind = RoomKind::Hosted;
  bool server_allows_chat = true;
  RoomId id = 0;
  RoomConfig config;
  std::string name;
  std::string password_digest;  // Empty for a public room.
  // These two are saved only in checkpoints.
  saved::Cup cup;
  std::optional<pb::Results> results;  // Of the last match.

  Activity activity() const;
  // The time between ticks at this point of the game.
  Millis tick_period() const;
  bool has_snake(const Member& member) const {
    return member.in_game && on_board(game.snakes[member.seat].state);
  }
  // The host or, while the host is away, the player who has been seated longest. Empty if the room has none.
  const std::string& acting_host() const;
  // Whether its scores and replays may be made public.
  bool publishes_results() const { return password_digest.empty() || kind == RoomKind::Standing; }

  // Replaces the game. Members keep their seats, and the tick count goes on.
  void start_new_game(RoomConfig new_config);
};

// Whether only house bots are left alive in a round, while players wait for the next.
bool only_house_bots_alive(const Game& game, const Roster& roster);

}  // namespace snakepit::server
