// Names and writes the files that a player saves: replays and results.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace snakepit::client {

// Lower-case letters and digits, with one dash for each run of anything else, and one at the end.
std::string file_name_part(std::string_view text);

// Returns the file's path. Throws std::runtime_error with one line.
std::filesystem::path save_file(const std::filesystem::path& folder, const std::string& name,
                                std::string_view bytes);

// In the local time zone, as strftime has it. Empty for a time that no calendar holds.
std::string local_time_text(std::int64_t unix_seconds, const char* format);

}  // namespace snakepit::client
