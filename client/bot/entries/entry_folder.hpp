// Finds the entries in a folder of handed-in files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace snakepit::client::bot::entries {

struct FoundScript {
  std::filesystem::path file;
  std::filesystem::path named_after;  // The file, or the subfolder in which it is the only script.
};

// In order of their paths. For everything else that is not hidden, it adds "path: why" to `left_out`.
std::vector<FoundScript> scripts_in(const std::filesystem::path& folder, std::vector<std::string>& left_out);

// If the file is a program in another language than Lua, a sentence on how to enter it. Otherwise empty.
std::string advice_for_program(const std::filesystem::path& file);

}  // namespace snakepit::client::bot::entries
