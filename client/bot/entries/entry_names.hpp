// Names entries by what tells them apart.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace snakepit::client::bot::entries {

// What one entry could be called, best first. There is at least one.
using NameChoices = std::vector<std::string>;

// For a file or a folder. For red/bot.lua: bot, red/bot and so on up to the root, then bot.lua, red/bot.lua
// and so on.
NameChoices names_for_path(const std::filesystem::path& path);

// Gives each entry its first choice that no other has. The same entry given again gets -2, -3 and so on.
std::vector<std::string> distinct_names(const std::vector<NameChoices>& entries);

}  // namespace snakepit::client::bot::entries
