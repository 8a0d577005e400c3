// IP addresses: what counts as one for limits and bans, and whether one is in a network.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace snakepit::server {

// An IPv4 address, or an IPv6 /64 such as "2001:db8::/64", which is also accepted as input. Nothing if the
// text is no IP address.
std::optional<std::string> address_key(std::string_view ip);

inline bool is_loopback(std::string_view key) { return key.starts_with("127.") || key == "::1"; }

// In IPv6 form, where IPv4 addresses are mapped.
struct IpNetwork {
  std::array<std::uint8_t, 16> address{};
  int prefix_bits = 128;
};

// Takes "10.0.0.0/8", "fd00::/8" or one address.
std::optional<IpNetwork> parse_network(std::string_view text);
bool is_in(const std::vector<IpNetwork>& networks, std::string_view ip);

struct ClientAddress {
  std::string key;
  bool exempt = false;  // From the limits for each address, but not from the wait after wrong passwords.
};

}  // namespace snakepit::server
