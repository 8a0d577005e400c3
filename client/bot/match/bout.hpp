// One game between two entries, in a contest room of its own.
#pragma once

#include <atomic>

#include "client/bot/brain.hpp"
#include "client/bot/match/pairing.hpp"
#include "client/cli/credentials.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client::bot {

// What the games of one contest share.
struct Venue {
  Destination server;
  std::string secret;
  std::string name_suffix;
  std::string room_prefix;
  std::string room_password;
  pb::RoomSettings settings;
  int max_ticks = 0;
  std::atomic<bool> closing = false;
};

struct BoutRecord {
  Outcome outcome;
  std::string replay;  // Empty if the game never began.
  std::array<std::string, 2> logs;
};

// Blocks until the game is over. Gives nothing if the venue closes first, and throws std::runtime_error if
// the server refuses or fails.
std::optional<BoutRecord> play_bout(const Venue& venue, const std::vector<Breed>& entries,
                                    const Pairing& pairing);

}  // namespace snakepit::client::bot
