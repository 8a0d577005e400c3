#include "common/worker/pipes.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "common/protocol/replay_file.hpp"

namespace snakepit::worker {
namespace {

constexpr std::size_t kMaxPipeFrameBytes = kMaxReplayBytes + (std::size_t{16} << 20);

bool readable_by(int pipe, Time deadline) {
  for (pollfd wanted{pipe, POLLIN, 0}; Clock::now() < deadline;) {
    if (poll(&wanted, 1, 1000) > 0) return true;
  }
  return false;
}

}  // namespace

bool write_frame(int pipe, const google::protobuf::MessageLite& message) {
  const std::string bytes = frame(message);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(pipe, rest.data(), rest.size()));
    if (written < 0) return false;
    rest.remove_prefix(written);
  }
  return true;
}

bool read_frame(int pipe, google::protobuf::MessageLite& message, std::optional<Time> deadline) {
  std::string bytes;
  std::array<char, 64 * 1024> piece;
  for (;;) {
    if (deadline && !readable_by(pipe, *deadline)) return false;
    const ssize_t count = TEMP_FAILURE_RETRY(read(pipe, piece.data(), piece.size()));
    if (count <= 0) return false;
    std::string_view unread = bytes.append(piece.data(), count);
    std::string_view payload;
    const Framing framing = take_frame(unread, kMaxPipeFrameBytes, payload);
    if (framing != Framing::Partial) return framing == Framing::Whole && parse(payload, message);
  }
}

}  // namespace snakepit::worker
