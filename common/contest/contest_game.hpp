// One game of a contest. It asks the entries for their moves in the same way wherever the game is hosted.
#pragma once

#include <stop_token>

#include "common/contest/controller.hpp"
#include "common/contest/game_host.hpp"
#include "common/contest/game_recorder.hpp"

namespace snakepit::contest {

// What the games of one contest share.
struct Contest {
  std::vector<BotType> entries;
  std::vector<std::string> player_names;  // For each entry, a name that a room takes.
  std::string room_prefix;
  pb::RoomSettings settings;
  int max_ticks = 0;
  GameHost host;  // If empty, host_locally.
};

// A room's settings for one game between that many bots.
pb::RoomSettings contest_settings(pb::RoomSettings settings, int seats);

// Blocks until the game is over. Returns nothing if it is stopped first. Throws what the host throws.
std::optional<GameRecord> play_game(const Contest& contest, const Pairing& pairing,
                                    const std::stop_token& stop = {});

}  // namespace snakepit::contest
