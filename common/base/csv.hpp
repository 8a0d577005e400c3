// Quoting for CSV files.
#pragma once

#include <string>
#include <string_view>

namespace snakepit {

// One field that a spreadsheet reads as text: a leading apostrophe keeps it from being taken for a formula.
std::string csv_field(std::string_view text);

}  // namespace snakepit
