// snakepit-bot match: a contest, played as fast as the entries answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/credentials.hpp"
#include "common/contest/pairing.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client::bot::match {

struct MatchOptions {
  std::vector<std::string> entries;
  std::optional<ServerUrl> server;
  Access access;
  pb::RoomSettings settings;
  std::optional<bool> battlesnake;  // --rules
  int seats = 2;
  int games = 20;  // For each pair; rounded up until every entry has had every seat equally often.
  int max_ticks = 2000;
  int jobs = 0;  // 0 chooses.
  std::string out;
  bool html = false;
  std::string html_file;  // If empty, report.html in `out`.
};

// Returns the exit status. A failure is thrown as a std::exception of one line.
int run(const MatchOptions& options);

}  // namespace snakepit::client::bot::match
