// snakepit-bot ask: a bot's move in one position of a replay.
#pragma once

#include <string>

#include "common/grid/cell.hpp"

namespace snakepit::client::bot::ask {

struct AskOptions {
  std::string entry;
  std::string replay;
  Tick tick = 0;
  std::string seat;  // A snake's name or seat number. If empty, the entry's name.
  int tick_ms = 500;
};

// Prints the move on stdout, and the rest on stderr. A failure is thrown as a std::exception of one line.
void run(const AskOptions& options);

}  // namespace snakepit::client::bot::ask
