#include "server/session/client_address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <charconv>

namespace snakepit::server {
namespace {

std::optional<in6_addr> parse_ip(std::string_view text) {
  if (text.ends_with("/64") && text.find(':') != std::string_view::npos) text.remove_suffix(3);
  const std::string ip(text.substr(0, text.find('%')));
  in6_addr address{};
  const bool parsed =
      ip.find('\0') == std::string::npos &&
      inet_pton(AF_INET6, (ip.find(':') == std::string::npos ? "::ffff:" + ip : ip).c_str(), &address) == 1 &&
      ip.find_first_of(".:") != std::string::npos;
  return parsed ? std::optional(address) : std::nullopt;
}

}  // namespace

std::optional<std::string> address_key(std::string_view ip) {
  std::optional<in6_addr> address = parse_ip(ip);
  if (!address) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (IN6_IS_ADDR_V4MAPPED(&*address))
    return inet_ntop(AF_INET, &address->s6_addr[12], text.data(), text.size());
  if (IN6_IS_ADDR_LOOPBACK(&*address)) return "::1";
  std::fill_n(&address->s6_addr[8], 8, 0);
  return std::string(inet_ntop(AF_INET6, &*address, text.data(), text.size())) + "/64";
}

std::optional<IpNetwork> parse_network(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<in6_addr> address = parse_ip(text.substr(0, slash));
  if (!address) return std::nullopt;
  IpNetwork network;
  std::copy_n(address->s6_addr, network.address.size(), network.address.begin());
  if (slash == std::string_view::npos) return network;
  const unsigned most = text.find(':') == std::string_view::npos ? 32 : 128;
  unsigned bits = 0;
  const auto [end, error] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), bits);
  if (error != std::errc{} || end != text.data() + text.size() || bits > most) return std::nullopt;
  network.prefix_bits = static_cast<int>(128 - most + bits);
  return network;
}

bool is_in(const std::vector<IpNetwork>& networks, std::string_view ip) {
  const std::optional<in6_addr> address = networks.empty() ? std::nullopt : parse_ip(ip);
  const auto holds_address = [&](const IpNetwork& network) {
    for (int bit = 0; bit < network.prefix_bits; ++bit) {
      if (((address->s6_addr[bit / 8] ^ network.address[bit / 8]) & 0x80 >> bit % 8) != 0) return false;
    }
    return true;
  };
  return address && std::any_of(networks.begin(), networks.end(), holds_address);
}

}  // namespace snakepit::server
