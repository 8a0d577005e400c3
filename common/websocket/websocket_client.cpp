#include "common/websocket/websocket_client.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"

namespace snakepit {

std::string WebSocketClient::random_key() { return to_base64(random_bytes(16)); }

std::string WebSocketClient::request(std::string_view host, std::string_view target) const {
  return fmt::format(
      "GET {} HTTP/1.1\r\nHost: {}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}\r\n\r\n",
      target, host, key_);
}

Decoded WebSocketClient::decode(std::string_view bytes) {
  if (open()) return filter_.decode(bytes);
  const HttpParser::State state = handshake_->parse(bytes);
  if (state != HttpParser::State::Done) return {.ended = state > HttpParser::State::Done};
  const HttpMessage& reply = handshake_->message();
  const auto accept = reply.headers.find("sec-websocket-accept");
  status_ = reply.status;
  if (status_ != 101 || accept == reply.headers.end() || accept->second != websocket_accept(key_))
    return {.ended = true};
  handshake_.reset();
  return filter_.decode(bytes);
}

}  // namespace snakepit
