#include "common/base/short_code.hpp"

#include <cstdint>

#include "common/base/text.hpp"

namespace snakepit {
namespace {

constexpr std::string_view kCodeAlphabet = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t kCodeLength = 8;

std::string with_dash(std::string code) { return code.insert(kCodeLength / 2, 1, '-'); }

}  // namespace

std::string short_code(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const unsigned char byte : bytes.substr(0, sizeof number)) number = number << 8 | byte;
  std::string code;
  for (; code.size() < kCodeLength; number /= kCodeAlphabet.size())
    code += kCodeAlphabet[number % kCodeAlphabet.size()];
  return with_dash(code);
}

std::optional<std::string> parse_short_code(std::string_view typed) {
  if (typed.size() > 8 * kCodeLength) return std::nullopt;
  std::string code;
  for (const char character : name_key(trim_spaces(typed))) {
    if (character == ' ' || character == '-') continue;
    code += character >= 'a' && character <= 'z' ? static_cast<char>(character - 'a' + 'A') : character;
  }
  if (code.size() != kCodeLength || code.find_first_not_of(kCodeAlphabet) != std::string::npos)
    return std::nullopt;
  return with_dash(code);
}

}  // namespace snakepit
