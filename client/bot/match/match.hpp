// snakepit-bot match: a round robin, played as fast as the entries answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/credentials.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client::bot {

struct MatchOptions {
  std::vector<std::string> entries;
  std::optional<ServerUrl> server;
  Access access;
  pb::RoomSettings settings;
  int games = 20;  // For each pair; rounded up to an even number.
  int max_ticks = 2000;
  int jobs = 0;  // 0 chooses.
  std::string out;
};

// Returns the exit status. A failure is thrown as a std::exception of one line.
int run_match(const MatchOptions& options);

}  // namespace snakepit::client::bot
