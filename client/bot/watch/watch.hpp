// snakepit-bot watch: a room's or a replay's board on stdout, as one line of JSON for each tick.
#pragma once

#include "client/cli/credentials.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client::bot::watch {

struct WatchOptions {
  Destination server;
  pb::Join join;
  int ticks = 0;  // 0 for no limit.
};

// A failure is thrown as a std::runtime_error of one line. SIGPIPE must be ignored.
void watch_room(const WatchOptions& options);
void watch_replay(const std::string& file, int ticks);

}  // namespace snakepit::client::bot::watch
