// HOST:PORT, as people type it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace snakepit {

struct Address {
  std::string host = "127.0.0.1";
  std::uint16_t port = 7777;

  friend bool operator==(const Address&, const Address&) = default;
};

// Takes host, host:port, :port, [v6]:port and a bare IPv6 address.
// Throws std::invalid_argument with a line that says what to type.
Address parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace snakepit
