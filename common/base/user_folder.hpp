// Where the XDG convention keeps a user's Snakepit files.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace snakepit {

inline std::filesystem::path user_folder(const char* xdg_variable, const char* under_home) {
  const char* set = std::getenv(xdg_variable);
  if (set != nullptr && *set == '/') return std::filesystem::path(set) / "snakepit";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : ".") / under_home / "snakepit";
}

}  // namespace snakepit
