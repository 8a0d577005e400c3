// The bots that words on the command line name.
#pragma once

#include "common/contest/controller.hpp"

namespace snakepit::client::bot {

constexpr std::size_t kMaxEntries = 256;

// Each word is a strategy, a script, a folder of scripts, [NAME=]URL or [NAME=]cmd:COMMAND. The entries get
// distinct names. Throws std::invalid_argument with a line that says what to type.
std::vector<BotType> read_entries(const std::vector<std::string>& words);

// For the controller in one seat of a contest's game. It goes with the seat, so swapping seats swaps all
// luck.
constexpr std::uint64_t controller_seed(std::uint64_t game_seed, SeatId seat) {
  return mix(mix(game_seed) + seat + 1);
}

}  // namespace snakepit::client::bot
