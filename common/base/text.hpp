// Users' text: which names are allowed, and how to show any text safely.
#pragma once

#include <string>
#include <string_view>

namespace snakepit {

struct NameLimit {
  int columns;
  std::size_t bytes;
};
constexpr NameLimit kPlayerNameLimit{20, 64};
constexpr NameLimit kRoomNameLimit{32, 96};

struct CheckedName {
  std::string name;     // Composed (NFC) and trimmed.
  std::string problem;  // Empty if the name is good; else it ends a sentence that starts "The name ".
};
CheckedName check_name(std::string_view text, NameLimit limit);

// The same for names that differ only in letter case, compatibility forms or invisible characters.
std::string name_key(std::string_view name);

// Valid UTF-8 that cannot move a cursor, break a line or reverse what follows: the rest becomes '?'.
std::string printable(std::string_view text);

// Terminal columns.
int columns_of(std::string_view text);

// The longest start of `text` that fits.
std::string_view clip_to_columns(std::string_view text, int columns);

// Without the ASCII white space and no-break spaces around it, which pasting adds.
std::string_view trim_spaces(std::string_view text);

std::string ascii_lower(std::string_view text);

}  // namespace snakepit
