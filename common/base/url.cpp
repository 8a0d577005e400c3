#include "common/base/url.hpp"

#include <fmt/format.h>
#include <boost/url/encode.hpp>
#include <boost/url/params_view.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "common/base/text.hpp"

namespace snakepit {
namespace {

namespace urls = boost::urls;

// Encodes what RFC 3986 forbids in a path, query or fragment, and keeps the escapes that are already there.
std::string encode_forbidden(std::string_view text) {
  const auto is_hex_at = [&](std::size_t at) {
    return at < text.size() && std::isxdigit(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string encoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool kept = text[at] == '%'
                          ? is_hex_at(at + 1) && is_hex_at(at + 2)
                          : urls::unreserved_chars(text[at]) ||
                                std::string_view("!$&'()*+,;=:@/?#").find(text[at]) != std::string_view::npos;
    encoded += kept ? std::string(1, text[at]) : percent_encode(text.substr(at, 1));
  }
  return encoded;
}

std::string still_encoded(urls::pct_string_view part) { return {part.data(), part.size()}; }

}  // namespace

std::string Url::authority() const {
  const std::string name = host.find(':') == std::string::npos ? host : '[' + host + ']';
  return port ? fmt::format("{}:{}", name, *port) : name;
}

std::optional<Url> parse_url(std::string_view text) {
  const auto is_space_or_control = [](unsigned char c) { return c <= ' ' || c == 0x7f; };
  const std::size_t scheme_end = text.find("://");
  if (scheme_end == std::string_view::npos || std::any_of(text.begin(), text.end(), is_space_or_control))
    return std::nullopt;
  const std::string_view origin = text.substr(0, text.find_first_of("/?#", scheme_end + 3));
  const std::string strict = std::string(origin) + encode_forbidden(text.substr(origin.size()));
  const auto parsed = urls::parse_uri(strict);
  if (!parsed || parsed->encoded_host_address().empty()) return std::nullopt;

  Url url{.scheme = ascii_lower(std::string(parsed->scheme())),
          .user = parsed->user(),
          .password = parsed->password(),
          .host = still_encoded(parsed->encoded_host_address()),
          .path = still_encoded(parsed->encoded_path()),
          .query = still_encoded(parsed->encoded_query()),
          .fragment = still_encoded(parsed->encoded_fragment())};
  // Boost 1.81 takes the "x" of "host:80x" for a path.
  if (!url.path.empty() && url.path[0] != '/') return std::nullopt;
  // The grammar allows a port of any size.
  if (const auto digits = parsed->port(); !digits.empty()) {
    if (std::from_chars(digits.data(), digits.data() + digits.size(), url.port.emplace()).ec != std::errc{})
      return std::nullopt;
  }
  return url;
}

QueryParameters parse_query(std::string_view query) {
  const std::string reference = '?' + encode_forbidden(query);
  const auto parsed = urls::parse_relative_ref(reference);
  QueryParameters parameters;
  if (!parsed) return parameters;
  for (const auto& parameter : parsed->params(urls::encoding_opts(/*space_as_plus=*/true))) {
    if (!parameter.key.empty() || parameter.has_value) parameters.emplace(parameter.key, parameter.value);
  }
  return parameters;
}

std::string percent_encode(std::string_view text) { return urls::encode(text, urls::unreserved_chars); }

std::string percent_decode(std::string_view text) {
  const std::string strict = encode_forbidden(text);
  return urls::pct_string_view(strict).decode();
}

}  // namespace snakepit
