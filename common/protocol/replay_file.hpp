// How a replay file starts. scores.proto describes the rest.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/framing.hpp"
#include "snakepit/v1/scores.pb.h"

namespace snakepit {

constexpr std::string_view kReplayMagic = "SNAKEPIT";
constexpr std::uint32_t kFirstReplayFormat = 1;  // Stored replays of the first release.
constexpr std::uint32_t kReplayFormat = 2;       // Adds teams and warps.
constexpr std::size_t kMaxReplayBytes = 64 * 1024 * 1024;

// Append the stream to this, and it is a replay file.
inline std::string replay_start(const pb::ReplayInfo& info) {
  pb::ReplayHeader header;
  header.set_format(kReplayFormat);
  *header.mutable_info() = info;
  return std::string(kReplayMagic) + frame(header);
}

}  // namespace snakepit
