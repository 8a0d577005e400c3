// WebSocket for both ends, as a filter from bytes to bytes. Binary messages carry one byte stream, so their
// boundaries mean nothing.
#pragma once

#include <memory>
#include <string_view>

#include "common/base/byte_filter.hpp"

struct wslay_frame_context;

namespace snakepit {

// The Sec-WebSocket-Accept that answers a Sec-WebSocket-Key.
std::string websocket_accept(std::string_view key);

// For the bytes after the HTTP handshake.
class WebSocketFilter {
 public:
  enum class Role { Server, Client };

  struct FreeContext {
    void operator()(wslay_frame_context* context) const;
  };
  using Context = std::unique_ptr<wslay_frame_context, FreeContext>;

  explicit WebSocketFilter(Role role) : role_(role) {}

  // Answers pings. The stream ends at a close frame, a text message or any violation of the protocol.
  Decoded decode(std::string_view bytes);
  // Each of these two returns one frame, which is valid until this thread next calls any filter.
  std::string_view encode(std::string_view data);
  std::string_view close_frame();

 private:
  std::string_view frame(std::uint8_t opcode, std::string_view payload);
  bool finish_frame(std::uint8_t opcode, std::string& reply);

  Context context_;  // Only while a frame is unfinished.
  Role role_;
  std::uint64_t unfinished_bytes_ = 0;  // Received since the end of the last whole frame.
  std::uint64_t received_of_frame_ = 0;
  int frames_without_data_ = 0;
  std::string control_payload_;
};

}  // namespace snakepit
