// The protocol's limits, and its message names for headers that need no more than those.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "common/base/time.hpp"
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
class Welcome;
}  // namespace v1
namespace pb = v1;

constexpr std::uint32_t kProtocolVersion = 1;
// See Hello.heartbeats.
constexpr std::chrono::milliseconds kHeartbeatPeriod{250};

constexpr std::size_t kMaxHelloBytes = 1024;
constexpr std::size_t kMaxPasswordBytes = 128;
constexpr int kMaxChatColumns = 120;
constexpr std::size_t kMaxChatBytes = 480;
constexpr std::size_t kMaxClientFrameBytes = kMaxMapBytes + 1024;
constexpr std::size_t kMaxServerFrameBytes = 1024 * 1024;
constexpr std::size_t kReplayPieceBytes = 48 * 1024;

}  // namespace snakepit
