// Quoting for CSV files.
#pragma once

#include <string>
#include <string_view>

namespace snakepit {

// A file starts with this, or a spreadsheet does not read it as UTF-8.
constexpr std::string_view kCsvByteOrderMark = "\xEF\xBB\xBF";

// One field that a spreadsheet reads as text: a leading apostrophe keeps it from being taken for a formula.
std::string csv_field(std::string_view text);

// The same for a person's name, which may also look like a number, a date or a truth value.
std::string csv_name(std::string_view name);

}  // namespace snakepit
