// Requests to one bot's web server over kept connections, each with a deadline for the whole exchange.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"

namespace snakepit::client::bot {

struct Url {
  bool secure = false;
  std::string authority;  // The host, and the port if there is one.
  std::string path;       // As typed, so it may be empty.
  std::string query;      // Empty, or with its '?'.
};

// Throws std::invalid_argument with a line that says what to type.
Url parse_url(std::string_view text);
// For messages. It leaves out the query, which may hold a key.
std::string to_string(const Url& url);
// Adds a segment to the path, and keeps the query.
Url with_segment(Url url, std::string_view segment);
// Where a Location header leads. Throws like parse_url().
Url redirected(const Url& from, std::string_view location);

class WebClient {
 public:
  WebClient();
  ~WebClient();

  // Posts `json`, or gets if there is none, and follows redirects. Returns the body of a 200, else throws
  // std::runtime_error.
  std::string request(Url url, std::string json, Time deadline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace snakepit::client::bot
