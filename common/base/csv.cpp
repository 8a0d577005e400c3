#include "common/base/csv.hpp"

#include <algorithm>
#include <array>

#include "common/base/text.hpp"

namespace snakepit {
namespace {

// A digit, and no words but those of dates, times and exponents.
bool looks_numeric(const std::string& lower) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  constexpr std::array<std::string_view, 15> kWords{"january",  "february", "march",  "april",     "may",
                                                    "june",     "july",     "august", "september", "october",
                                                    "november", "december", "am",     "pm",        "e"};
  if (lower.find_first_of("0123456789") == std::string::npos) return false;
  for (std::size_t at = 0; (at = lower.find_first_of(kLetters, at)) != std::string::npos;) {
    const std::string word = lower.substr(at, lower.find_first_not_of(kLetters, at) - at);
    const auto stands_for = [&](std::string_view known) {
      return word.size() >= 3 ? known.starts_with(word) : known == word;
    };
    if (std::none_of(kWords.begin(), kWords.end(), stands_for)) return false;
    at += word.size();
  }
  return true;
}

}  // namespace

std::string csv_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",;\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string csv_name(std::string_view name) {
  const std::string lower = ascii_lower(name);
  const bool guarded =
      looks_numeric(lower) || lower == "true" || lower == "false" || lower.find_first_of("#'") == 0;
  return csv_field((guarded ? "'" : "") + std::string(name));
}

}  // namespace snakepit
