// Codes that people read off a screen and type, such as "K7MQ-4XPA": 39 bits, with no characters that look
// alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace snakepit {

// From the first 8 of these random bytes.
std::string short_code(std::string_view bytes);

// The code as short_code() writes it. Letter case, spaces and dashes do not matter.
std::optional<std::string> parse_short_code(std::string_view typed);

}  // namespace snakepit
