// HTTP/1.1 as a filter: from bytes to one bounded request, and from its reply to bytes.
#pragma once

#include <http_parser.h>

#include <optional>

#include "server/net/http_message.hpp"

namespace snakepit::server::http {

constexpr std::size_t kMaxRequestBytes = 8 * 1024;
constexpr std::size_t kMaxBodyBytes = 1024;
constexpr std::size_t kMaxPathBytes = 256;

class HttpFilter {
 public:
  HttpFilter();
  HttpFilter(const HttpFilter&) = delete;
  HttpFilter& operator=(const HttpFilter&) = delete;

  // Consumes `bytes` up to the end of the request, and returns the request once it is whole. Throws Failure,
  // whose status is 0 if the bytes deserve no reply.
  std::optional<Request> decode(std::string_view& bytes);
  std::string encode(const Reply& reply, bool keep_alive) const;

  bool started() const { return bytes_read_ > 0; }
  bool wants_keep_alive() const { return http_should_keep_alive(&parser_) != 0; }
  // True once, if the client waits for "100 Continue" before it sends the body.
  bool take_wants_continue();

 private:
  enum class Part { RequestLine, HeaderName, HeaderValue, Body, Done };

  static const http_parser_settings& callbacks();
  void finish_header();
  void check_head() const;
  void split_target();

  http_parser parser_{};
  Part part_ = Part::RequestLine;
  Request request_;
  std::string header_name_;
  std::string header_value_;
  std::size_t bytes_read_ = 0;
};

}  // namespace snakepit::server::http
