// snakepit-bot play and bridge: bots of one type in one room, until time is up or a signal arrives.
#pragma once

#include "client/cli/credentials.hpp"
#include "common/contest/controller.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client::bot::play {

struct PlayOptions {
  Destination server;
  pb::Join join;
  std::string name;  // If empty, it is derived from the bot type's name.
  int count = 1;
  double seconds = 0;  // 0 for no limit.
};

// Returns the exit status. A refusal is thrown as a std::runtime_error of one line.
int run(const PlayOptions& options, const contest::BotType& type);

}  // namespace snakepit::client::bot::play
