#include "server/net/proxy_protocol.hpp"

#include <arpa/inet.h>

#include <sstream>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

using Status = ProxyHeader::Status;

constexpr std::string_view kVersion1Start = "PROXY ";
constexpr std::size_t kMaxVersion1Bytes = 107;
constexpr std::string_view kVersion2Start{"\r\n\r\n\0\r\nQUIT\n", 12};
constexpr std::size_t kVersion2FixedBytes = 16;
constexpr std::size_t kMaxVersion2Bytes = 4096;

bool could_start_with(std::string_view bytes, std::string_view start) {
  return start.starts_with(bytes.substr(0, start.size()));
}

bool is_ip(const std::string& text) {
  return text.find('/') == std::string::npos && address_key(text).has_value();
}

// Some balancers add the client's port, and then put an IPv6 address in brackets.
std::optional<std::string> ip_in(const std::string& entry) {
  try {
    const std::string host = parse_address(entry).host;
    // ":80" has no host, and is given a default one.
    return is_ip(host) && entry.find(host) != std::string::npos ? std::optional(host) : std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

// PROXY TCP4 SOURCE DESTINATION SOURCE-PORT DESTINATION-PORT
ProxyHeader parse_version_1(std::string_view bytes) {
  const std::size_t end = bytes.substr(0, kMaxVersion1Bytes).find("\r\n");
  if (end == std::string_view::npos)
    return {bytes.size() < kMaxVersion1Bytes ? Status::Incomplete : Status::Invalid};
  std::istringstream words{std::string(bytes.substr(kVersion1Start.size(), end - kVersion1Start.size()))};
  std::string family;
  std::string destination;
  Address client;
  words >> family >> client.host >> destination >> client.port;
  if (family == "UNKNOWN") return {Status::Complete, end + 2};
  if (!words || (family != "TCP4" && family != "TCP6") || !is_ip(client.host)) return {Status::Invalid};
  return {Status::Complete, end + 2, client};
}

// After the signature: version and command, address family, a 16-bit length, then both addresses and both
// ports.
ProxyHeader parse_version_2(std::string_view bytes) {
  constexpr int kLocalCommand = 0x20;
  constexpr int kProxyCommand = 0x21;
  constexpr int kTcp4 = 0x11;
  constexpr int kTcp6 = 0x21;
  if (bytes.size() < kVersion2FixedBytes) return {Status::Incomplete};
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
  const auto word = [&](std::size_t at) { return static_cast<std::uint16_t>(byte(at) << 8 | byte(at + 1)); };
  const std::size_t size = kVersion2FixedBytes + word(14);
  if ((byte(12) != kLocalCommand && byte(12) != kProxyCommand) || size > kMaxVersion2Bytes)
    return {Status::Invalid};
  if (bytes.size() < size) return {Status::Incomplete};
  if (byte(12) == kLocalCommand || (byte(13) != kTcp4 && byte(13) != kTcp6)) return {Status::Complete, size};

  const std::size_t ports_at = kVersion2FixedBytes + (byte(13) == kTcp4 ? 2 * 4 : 2 * 16);
  if (size < ports_at + 4) return {Status::Invalid};
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(byte(13) == kTcp4 ? AF_INET : AF_INET6, &bytes[kVersion2FixedBytes], text.data(), text.size());
  return {Status::Complete, size, Address{text.data(), word(ports_at)}};
}

}  // namespace

ProxyHeader parse_proxy_header(std::string_view bytes) {
  if (could_start_with(bytes, kVersion1Start)) return parse_version_1(bytes);
  return could_start_with(bytes, kVersion2Start) ? parse_version_2(bytes) : ProxyHeader{};
}

std::optional<std::string> forwarded_client(std::string_view x_forwarded_for,
                                            const std::vector<IpNetwork>& trusted) {
  std::optional<std::string> client;
  std::istringstream entries{std::string(x_forwarded_for)};
  for (std::string entry; std::getline(entries, entry, ',');) {
    if (trim_spaces(entry).empty()) continue;
    const std::optional<std::string> ip = ip_in(entry);
    if (!ip || !client || !is_in(trusted, *ip)) client = ip;
  }
  return client;
}

}  // namespace snakepit::server
