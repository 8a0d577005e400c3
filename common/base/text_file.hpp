// Reads a small text file that a user wrote.
#pragma once

#include <filesystem>
#include <string>

namespace snakepit {

// Returns the text without its byte-order mark. Throws std::invalid_argument with a clause that names the
// file.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace snakepit
