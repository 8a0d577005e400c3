// snakepit-bot play and bridge: bots of one breed in one room, until time is up or a signal comes.
#pragma once

#include "client/bot/brain.hpp"
#include "client/cli/credentials.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client::bot {

struct PlayOptions {
  Destination server;
  pb::Join join;
  std::string name;  // Empty for one made from the breed's.
  int count = 1;
  double seconds = 0;  // 0 for no limit.
};

// Returns the exit status. A refusal is thrown as a std::runtime_error of one line.
int play(const PlayOptions& options, const Breed& breed);

}  // namespace snakepit::client::bot
