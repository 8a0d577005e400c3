// The protocol's limits and clock, and its message names for headers that need no more than those.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "common/grid/board.hpp"

namespace google::protobuf {
class MessageLite;
}

namespace snakepit {

namespace v1 {
class ClientMessage;
class Delta;
class Keyframe;
class RoomSettings;
class RoomState;
class ServerMessage;
}  // namespace v1
namespace pb = v1;

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;
using Millis = std::chrono::milliseconds;
using Micros = std::chrono::microseconds;
using Seconds = std::chrono::seconds;

constexpr std::uint32_t kProtocolVersion = 1;
constexpr std::size_t kMaxHelloBytes = 1024;
constexpr std::size_t kMaxPasswordBytes = 128;
constexpr std::size_t kMaxClientFrameBytes = kMaxMapBytes + 1024;
constexpr std::size_t kMaxServerFrameBytes = 1024 * 1024;
constexpr std::size_t kReplayPieceBytes = 48 * 1024;

constexpr std::uint64_t micros_of(Time time) {
  return static_cast<std::uint64_t>(std::chrono::duration_cast<Micros>(time.time_since_epoch()).count());
}

}  // namespace snakepit
