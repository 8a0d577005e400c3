#include "client/bot/entries/url.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/base/address.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {

std::string origin_of(const Url& url) { return (url.secure ? "https://" : "http://") + url.authority; }

Url parse_url(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  const std::string scheme = ascii_lower(text.substr(0, scheme_end));
  const bool plain = std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c < '\x7f'; });
  std::string_view rest = scheme_end == std::string_view::npos ? "" : text.substr(scheme_end + 3);
  rest = rest.substr(0, rest.find('#'));
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?"));
  if ((scheme != "http" && scheme != "https") || !plain || authority.empty() ||
      authority.find('@') != std::string_view::npos) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a bot's URL. Give one like http://localhost:8000", printable(text)));
  }
  parse_address(authority);
  rest.remove_prefix(authority.size());
  const std::string_view path = rest.substr(0, rest.find('?'));
  return {scheme == "https", std::string(authority), std::string(path),
          std::string(rest.substr(path.size()))};
}

std::string to_string(const Url& url) { return origin_of(url) + url.path; }

Url with_segment(Url url, std::string_view segment) {
  while (url.path.ends_with('/')) url.path.pop_back();
  url.path.append("/").append(segment);
  return url;
}

Url redirected(const Url& from, std::string_view location) {
  const std::size_t delimiter = location.find_first_of(":/?#");
  if (delimiter != std::string_view::npos && location[delimiter] == ':') return parse_url(location);
  std::string base = origin_of(from);
  if (location.starts_with("//")) {
    base = from.secure ? "https:" : "http:";
  } else if (location.starts_with('?')) {
    base += from.path;
  } else if (!location.starts_with('/')) {
    base += from.path.empty() ? "/" : from.path.substr(0, from.path.rfind('/') + 1);
  }
  return parse_url(base.append(location));
}

}  // namespace snakepit::client::bot
