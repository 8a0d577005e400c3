#include "common/protocol/map_id.hpp"

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit {
namespace {

constexpr std::size_t kMapHashDigits = 13;
constexpr std::size_t kMapChecksumDigits = 3;

std::string with_checksum(const std::string& hash) {
  return hash + to_hex(digest(hash)).substr(0, kMapChecksumDigits);
}

}  // namespace

std::string make_map_id(std::string_view contents) {
  return with_checksum(to_hex(digest(contents)).substr(0, kMapHashDigits));
}

std::optional<std::string> parse_map_id(std::string_view text) {
  std::string id = ascii_lower(text);
  const bool is_hex = id.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (!is_hex || id.size() < kMapHashDigits || id != with_checksum(id.substr(0, kMapHashDigits)))
    return std::nullopt;
  return id;
}

}  // namespace snakepit
