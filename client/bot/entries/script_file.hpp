// Lua scripts on disk.
#pragma once

#include <filesystem>

#include "common/contest/controller.hpp"

namespace snakepit::client::bot::entries {

// Throws std::runtime_error with a line that names the file and the cause.
script::ScriptFile read_script(const std::filesystem::path& path);

// An unreadable file is reported by start(), like any other script error.
contest::BotType script_file_bot(const std::filesystem::path& path);

}  // namespace snakepit::client::bot::entries
