// One game between two entries, in a contest room of its own.
#pragma once

#include <atomic>

#include "client/bot/controller.hpp"
#include "client/bot/match/pairing.hpp"
#include "client/cli/credentials.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client::bot {

// What the games of one tournament share.
struct Tournament {
  Destination server;
  std::string secret;
  std::string name_suffix;
  std::string room_prefix;
  std::string room_password;
  pb::RoomSettings settings;
  int max_ticks = 0;
  std::atomic<bool> stopping = false;
};

struct GameRecord {
  Outcome outcome;
  std::string replay;  // Empty if the game never began.
  std::array<std::string, 2> logs;
};

// Blocks until the game is over. Returns nothing if the tournament is stopped first. Throws
// std::runtime_error if the server refuses or fails.
std::optional<GameRecord> play_game(const Tournament& tournament, const std::vector<BotType>& entries,
                                    const Pairing& pairing);

}  // namespace snakepit::client::bot
