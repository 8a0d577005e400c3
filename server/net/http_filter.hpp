// HTTP/1.1 as a filter: from bytes to one bounded request, and from its reply to bytes.
#pragma once

#include <optional>

#include "common/http/http_parser.hpp"
#include "server/net/http_message.hpp"

namespace snakepit::server::http {

// As much as nginx passes on. A browser sends the cookies of every application on the same host name.
constexpr std::size_t kMaxRequestBytes = 32 * 1024;
constexpr std::size_t kMaxBodyBytes = 1024;
constexpr std::size_t kMaxPathBytes = 256;

class HttpFilter {
 public:
  // Consumes `bytes` up to the end of the request, and returns the request once it is whole. Throws Failure.
  std::optional<Request> decode(std::string_view& bytes);
  std::string encode(const Reply& reply, bool keep_alive) const;

  bool wants_keep_alive() const { return parser_.message().keep_alive; }
  // True once, if the client waits for "100 Continue" before it sends the body.
  bool take_wants_continue();

 private:
  HttpParser parser_{HttpParser::Kind::Request, kMaxRequestBytes, kMaxBodyBytes};
  std::optional<Request> request_;  // From when its head is whole.
};

}  // namespace snakepit::server::http
