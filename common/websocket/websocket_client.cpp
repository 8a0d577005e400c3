#include "common/websocket/websocket_client.hpp"

#include <fmt/format.h>
#include <http_parser.h>

#include <utility>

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
  constexpr std::size_t kMaxHeadBytes = 16 * 1024;
  if (open_) return filter_.decode(bytes);
  reply_head_ += bytes;
  const std::size_t blank_line = reply_head_.find("\r\n\r\n");
  const std::size_t head_size = blank_line == std::string::npos ? reply_head_.size() : blank_line + 4;
  http_parser parser;
  http_parser_init(&parser, HTTP_RESPONSE);
  const http_parser_settings no_callbacks{};
  if (head_size > 0) http_parser_execute(&parser, &no_callbacks, reply_head_.data(), head_size);
  if (parser.http_errno != HPE_OK || head_size > kMaxHeadBytes) return {.ended = true};
  if (blank_line == std::string::npos) return {};
  status_ = parser.status_code;
  open_ = status_ == HTTP_STATUS_SWITCHING_PROTOCOLS && reply_head_.find(websocket_accept(key_)) < blank_line;
  return open_ ? filter_.decode(std::exchange(reply_head_, {}).substr(head_size)) : Decoded{.ended = true};
}

}  // namespace snakepit
