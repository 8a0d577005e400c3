// The HTTP URL of a bot's web server.
#pragma once

#include <string>
#include <string_view>

namespace snakepit::client::bot {

struct Url {
  bool secure = false;
  std::string authority;  // The host, and the port if there is one.
  std::string path;       // As typed, so it may be empty.
  std::string query;      // Empty, or with its '?'.
};

// Throws std::invalid_argument with a line that says what to type.
Url parse_url(std::string_view text);
// The scheme, host and port.
std::string origin_of(const Url& url);
// For messages. It leaves out the query, which may hold a key.
std::string to_string(const Url& url);
// Adds a segment to the path, and keeps the query.
Url with_segment(Url url, std::string_view segment);
// Where a Location header leads. Throws like parse_url().
Url redirected(const Url& from, std::string_view location);

}  // namespace snakepit::client::bot
