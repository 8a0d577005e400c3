// Frames over a pair of blocking pipes.
#pragma once

#include <optional>

#include "common/base/time.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::worker {

// Each returns false if the other end has gone.
bool write_frame(int pipe, const google::protobuf::MessageLite& message);
// Also false if the frame is too large or malformed, or the deadline passes. Only one frame may be on its
// way.
bool read_frame(int pipe, google::protobuf::MessageLite& message, std::optional<Time> deadline = {});

}  // namespace snakepit::worker
