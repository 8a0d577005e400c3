// The bots that words on the command line name.
#pragma once

#include "common/contest/controller.hpp"

namespace snakepit::client::bot::entries {

constexpr std::size_t kMaxEntries = 256;

// Each word is a strategy, a script, a folder of scripts, [NAME=]URL or [NAME=]cmd:COMMAND. The entries get
// distinct names. Throws std::invalid_argument with a line that says what to type.
std::vector<contest::BotType> read_entries(const std::vector<std::string>& words);

}  // namespace snakepit::client::bot::entries
