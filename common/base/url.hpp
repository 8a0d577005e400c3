// URLs: parsing, query parameters and percent-encoding.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace snakepit {

// scheme://user:password@host:port/path?query#fragment. A part that is absent is empty.
struct Url {
  std::string scheme;    // In lower case.
  std::string user;      // Decoded.
  std::string password;  // Decoded.
  std::string host;      // As written, but an IPv6 address has no brackets. Never empty.
  std::optional<std::uint16_t> port;
  std::string path;      // Percent-encoded, like the two below. Empty, or starting with '/'.
  std::string query;     // Without its '?'.
  std::string fragment;  // Without its '#'.

  // The scheme is https or wss.
  bool secure() const { return scheme == "https" || scheme == "wss"; }
  std::uint16_t port_or_default() const { return port.value_or(secure() ? 443 : 80); }
  // HOST[:PORT], with brackets around an IPv6 address.
  std::string authority() const;
};

// Nothing unless the text is an absolute URL with a host. Characters that browsers show unencoded after the
// host, such as ë or |, are encoded. Spaces and control characters are refused.
std::optional<Url> parse_url(std::string_view text);

// The decoded names and values of "a=1&b&c=two+words".
using QueryParameters = std::multimap<std::string, std::string>;
QueryParameters parse_query(std::string_view query);

// Encodes every byte but letters, digits and "-._~".
std::string percent_encode(std::string_view text);
// A '%' that no two hexadecimal digits follow stays as it is.
std::string percent_decode(std::string_view text);

}  // namespace snakepit
