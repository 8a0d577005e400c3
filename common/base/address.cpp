#include "common/base/address.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "common/base/text.hpp"

namespace snakepit {

Address parse_address(std::string_view text) {
  text = trim_spaces(text);
  const auto refusal = [&] {
    return std::invalid_argument(
        fmt::format("'{}' is not an address: write HOST:PORT with a port up to 65535, such as 127.0.0.1:7777 "
                    "or [::1]:7777",
                    printable(text)));
  };
  Address address;
  std::string_view host = text;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && (colon == text.find(':') || text[colon - 1] == ']')) {
    host = text.substr(0, colon);
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, address.port);
    if (error != std::errc{} || stop != end) throw refusal();
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const auto stray = [](char c) { return c <= ' ' || c > '~' || c == '[' || c == ']' || c == '/'; };
  if (text.empty() || std::any_of(host.begin(), host.end(), stray)) throw refusal();
  if (!host.empty()) address.host = host;
  return address;
}

std::string to_string(const Address& address) {
  const bool v6 = address.host.find(':') != std::string::npos;
  return v6 ? fmt::format("[{}]:{}", address.host, address.port)
            : fmt::format("{}:{}", address.host, address.port);
}

}  // namespace snakepit
