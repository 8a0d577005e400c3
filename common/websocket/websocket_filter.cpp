#include "common/websocket/websocket_filter.hpp"

#include <wslay/wslay.h>

#include "common/base/crypto.hpp"

namespace snakepit {
namespace {

// The limit on requests never sees pings and empty frames. Each frame with data allows one more of them.
constexpr int kMaxFramesWithoutData = 100;

// One buffer for all the filters of a thread, so that sending a snapshot allocates nothing.
std::string& output() {
  thread_local std::string buffer;
  return buffer;
}

// What decode() has yet to pass to wslay.
thread_local std::string_view input;

ssize_t append_output(const std::uint8_t* data, std::size_t size, int, void*) {
  output().append(reinterpret_cast<const char*>(data), size);
  return static_cast<ssize_t>(size);
}

ssize_t take_input(std::uint8_t* buffer, std::size_t size, int, void*) {
  const std::size_t taken = input.copy(reinterpret_cast<char*>(buffer), size);
  input.remove_prefix(taken);
  return taken > 0 ? static_cast<ssize_t>(taken) : -1;
}

int make_mask(std::uint8_t* buffer, std::size_t size, void*) {
  // Drawing four bytes costs as much as drawing a thousand.
  thread_local std::string drawn;
  if (drawn.size() < size) drawn = random_bytes(256 * size);
  drawn.copy(reinterpret_cast<char*>(buffer), size, drawn.size() - size);
  drawn.resize(drawn.size() - size);
  return 0;
}

WebSocketFilter::Context new_context() {
  const wslay_frame_callbacks callbacks{append_output, take_input, make_mask};
  wslay_frame_context* context = nullptr;
  if (wslay_frame_context_init(&context, &callbacks, nullptr) != 0) throw std::bad_alloc();
  return WebSocketFilter::Context(context);
}

// Frames are sent whole, so sending keeps no state. A thread's filters share one context for it, which stays
// in the CPU's cache while thousands of their own do not.
// Each role has its own, because a context that has masked one frame masks all later ones.
wslay_frame_context* sending_context(WebSocketFilter::Role role) {
  thread_local const WebSocketFilter::Context servers = new_context();
  thread_local const WebSocketFilter::Context clients = new_context();
  return (role == WebSocketFilter::Role::Server ? servers : clients).get();
}

// A context for receiving has a 4 kB buffer, but no state between frames. So filters borrow this one.
WebSocketFilter::Context& spare_context() {
  thread_local WebSocketFilter::Context spare;
  return spare;
}

// wslay accepts only the shortest form of a length.
std::uint64_t frame_bytes(const wslay_frame_iocb& frame) {
  const std::uint64_t length = frame.payload_length;
  return 2 + (length < 126 ? 0 : length <= UINT16_MAX ? 2 : 8) + (frame.mask != 0 ? 4 : 0) + length;
}

}  // namespace

std::string websocket_accept(std::string_view key) {
  return to_base64(sha1(std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"));
}

void WebSocketFilter::FreeContext::operator()(wslay_frame_context* context) const {
  wslay_frame_context_free(context);
}

Decoded WebSocketFilter::decode(std::string_view bytes) {
  Decoded decoded;
  input = bytes;
  unfinished_bytes_ += bytes.size();
  if (!context_) context_ = spare_context() ? std::move(spare_context()) : new_context();
  while (!decoded.ended) {
    wslay_frame_iocb piece{};
    const ssize_t size = wslay_frame_recv(context_.get(), &piece);
    if (size == WSLAY_ERR_WANT_READ) {
      if (input.empty()) break;
      continue;
    }
    // Clients must mask their frames, and servers must not.
    const bool is_data = piece.opcode == WSLAY_BINARY_FRAME || piece.opcode == WSLAY_CONTINUATION_FRAME;
    const bool is_ping_or_pong = piece.opcode == WSLAY_PING || piece.opcode == WSLAY_PONG;
    decoded.ended = size < 0 || piece.rsv != 0 || (piece.mask != 0) != (role_ == Role::Server) ||
                    !(is_data || is_ping_or_pong);
    if (decoded.ended) break;
    (is_data ? decoded.data : control_payload_)
        .append(reinterpret_cast<const char*>(piece.data), piece.data_length);
    received_of_frame_ += piece.data_length;
    if (received_of_frame_ < piece.payload_length) continue;
    unfinished_bytes_ -= frame_bytes(piece);
    decoded.ended = !finish_frame(piece.opcode, decoded.reply);
  }
  if (unfinished_bytes_ == 0) spare_context() = std::move(context_);
  return decoded;
}

std::string_view WebSocketFilter::encode(std::string_view data) { return frame(WSLAY_BINARY_FRAME, data); }

std::string_view WebSocketFilter::close_frame() {
  constexpr std::string_view kNormalClosure = "\x03\xe8";
  return frame(WSLAY_CONNECTION_CLOSE, kNormalClosure);
}

std::string_view WebSocketFilter::frame(std::uint8_t opcode, std::string_view payload) {
  output().clear();
  wslay_frame_iocb whole{.fin = 1,
                         .opcode = opcode,
                         .payload_length = payload.size(),
                         .mask = static_cast<std::uint8_t>(role_ == Role::Client),
                         .data = reinterpret_cast<const std::uint8_t*>(payload.data()),
                         .data_length = payload.size()};
  wslay_frame_send(sending_context(role_), &whole);
  return output();
}

// False if the peer has sent too many frames without data.
bool WebSocketFilter::finish_frame(std::uint8_t opcode, std::string& reply) {
  if (opcode == WSLAY_PING) reply += frame(WSLAY_PONG, control_payload_);
  const bool had_data = !wslay_is_ctrl_frame(opcode) && received_of_frame_ > 0;
  frames_without_data_ = had_data ? std::max(frames_without_data_ - 1, 0) : frames_without_data_ + 1;
  control_payload_.clear();
  received_of_frame_ = 0;
  return frames_without_data_ <= kMaxFramesWithoutData;
}

}  // namespace snakepit
