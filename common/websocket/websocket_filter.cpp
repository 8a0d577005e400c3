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

ssize_t append_output(const std::uint8_t* data, std::size_t size, int, void*) {
  output().append(reinterpret_cast<const char*>(data), size);
  return static_cast<ssize_t>(size);
}

ssize_t take_input(std::uint8_t* buffer, std::size_t size, int, void* state) {
  std::string_view& input = *static_cast<std::string_view*>(state);
  const std::size_t taken = input.copy(reinterpret_cast<char*>(buffer), size);
  input.remove_prefix(taken);
  return taken > 0 ? static_cast<ssize_t>(taken) : -1;
}

int make_mask(std::uint8_t* buffer, std::size_t size, void*) {
  random_bytes(size).copy(reinterpret_cast<char*>(buffer), size);
  return 0;
}

wslay_frame_context* new_context(std::string_view* input) {
  const wslay_frame_callbacks callbacks{append_output, take_input, make_mask};
  wslay_frame_context* context = nullptr;
  if (wslay_frame_context_init(&context, &callbacks, input) != 0) throw std::bad_alloc();
  return context;
}

// Frames are sent whole, so sending keeps no state. A thread's filters share one context for it, which stays
// in the CPU's cache while thousands of their own do not.
// Each role has its own, because a context that has masked one frame masks all later ones.
wslay_frame_context* sending_context(WebSocketFilter::Role role) {
  using Context = std::unique_ptr<wslay_frame_context, void (*)(wslay_frame_context*)>;
  thread_local const Context servers(new_context(nullptr), wslay_frame_context_free);
  thread_local const Context clients(new_context(nullptr), wslay_frame_context_free);
  return (role == WebSocketFilter::Role::Server ? servers : clients).get();
}

}  // namespace

std::string websocket_accept(std::string_view key) {
  return to_base64(sha1(std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"));
}

WebSocketFilter::WebSocketFilter(Role role)
    : context_(new_context(&input_), wslay_frame_context_free), role_(role) {}

Decoded WebSocketFilter::decode(std::string_view bytes) {
  Decoded decoded;
  input_ = bytes;
  while (!decoded.ended) {
    wslay_frame_iocb piece{};
    const ssize_t size = wslay_frame_recv(context_.get(), &piece);
    if (size == WSLAY_ERR_WANT_READ) {
      if (input_.empty()) break;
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
    if (received_of_frame_ == piece.payload_length)
      decoded.ended = !finish_frame(piece.opcode, decoded.reply);
  }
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
