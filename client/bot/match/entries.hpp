// The entries of a contest, from the words on the command line.
#pragma once

#include "client/bot/controller.hpp"

namespace snakepit::client::bot {

constexpr std::size_t kMaxEntries = 256;

// Each word is a strategy, a URL, NAME=URL, a script, or a folder of scripts. The entries get distinct names.
// Throws std::invalid_argument with a line that says what to type.
std::vector<BotType> read_entries(const std::vector<std::string>& words);

bool names_a_url(std::string_view word);

}  // namespace snakepit::client::bot
