// Quoting for CSV files.
#pragma once

#include <string>
#include <string_view>

namespace snakepit {

// One field that a spreadsheet reads as text: a leading apostrophe keeps it from being taken for a formula.
std::string csv_field(std::string_view text);

// The same for a person's name, which may also look like a number, a date or a truth value.
std::string csv_name(std::string_view name);

}  // namespace snakepit
