// One game of a contest. It asks the entries for their moves in the same way wherever the game is hosted.
#pragma once

#include <atomic>

#include "client/bot/match/game_runner.hpp"
#include "common/contest/controller.hpp"
#include "common/contest/game_recorder.hpp"

namespace snakepit::client::bot {

// What the games of one tournament share.
struct Tournament {
  std::vector<BotType> entries;
  std::vector<std::string> player_names;  // For each entry, a name that a room takes.
  std::optional<ServerAccess> server;     // Without one, games are played in this process.
  std::string room_prefix;
  pb::RoomSettings settings;
  int max_ticks = 0;
  std::atomic<bool> stopping = false;
};

// Blocks until the game is over. Returns nothing if the tournament is stopped first. Throws
// std::runtime_error if the server refuses or fails.
std::optional<GameRecord> play_game(const Tournament& tournament, const Pairing& pairing);

}  // namespace snakepit::client::bot
