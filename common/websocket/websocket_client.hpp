// The client's end of WebSocket: the HTTP handshake, and then the filter.
#pragma once

#include <optional>

#include "common/http/http_parser.hpp"
#include "common/websocket/websocket_filter.hpp"

namespace snakepit {

class WebSocketClient {
 public:
  // Send this first. `host` is for the Host header, and `target` is the path and query.
  std::string request(std::string_view host, std::string_view target) const;

  Decoded decode(std::string_view bytes);
  // Only once it is open. The frame is valid until this thread next calls any filter.
  std::string_view encode(std::string_view data) { return filter_.encode(data); }

  bool open() const { return !handshake_; }
  // The HTTP status of the handshake's reply; 0 if no HTTP reply has come.
  int status() const { return status_; }

 private:
  static constexpr std::size_t kMaxHeadBytes = 16 * 1024;

  static std::string random_key();

  std::string key_ = random_key();
  std::optional<HttpParser> handshake_{std::in_place, HttpParser::Kind::ResponseHead, kMaxHeadBytes, 0};
  int status_ = 0;
  WebSocketFilter filter_{WebSocketFilter::Role::Client};
};

}  // namespace snakepit
