// Frames: a varint byte count, then that many bytes of one message.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"

namespace snakepit {

void append_frame(std::string& out, const google::protobuf::MessageLite& message);
std::string frame(const google::protobuf::MessageLite& message);

// Replaces `message`. False if the bytes are no such message.
bool parse(std::string_view payload, google::protobuf::MessageLite& message);

enum class Framing { Whole, Partial, TooLarge };

// If `bytes` starts with a whole frame, moves it from there to `payload`.
Framing take_frame(std::string_view& bytes, std::size_t max_bytes, std::string_view& payload);

// Cuts a stream into frames. It copies only a frame that is split between reads.
class FrameReader {
 public:
  // `bytes` must stay valid until next() has returned something other than Whole.
  void feed(std::string_view bytes);

  // The payload is valid until the next call.
  Framing next(std::size_t max_bytes, std::string_view& payload);

  bool mid_frame() const { return !kept_.empty(); }

 private:
  std::string kept_;
  std::string_view unread_;
};

}  // namespace snakepit
