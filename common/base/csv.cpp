#include "common/base/csv.hpp"

namespace snakepit {

std::string csv_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",;\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace snakepit
