// The bots that words on the command line name.
#pragma once

#include "client/bot/entries/entry_names.hpp"
#include "common/contest/controller.hpp"

namespace snakepit::client::bot::entries {

constexpr std::size_t kMaxEntries = 256;

struct EntryList {
  std::vector<contest::BotType> bots;  // With distinct names.
  std::vector<NameChoices> names;      // For each bot, what it may be called among other entries.
  std::vector<std::string> left_out;   // A printable line on each file in a folder that is not entered.
};

// Each word is a built-in bot, a script, a folder, a URL or cmd:COMMAND, and may start with NAME=. Throws
// std::invalid_argument with a line that says what to type.
EntryList read_entries(const std::vector<std::string>& words);

}  // namespace snakepit::client::bot::entries
