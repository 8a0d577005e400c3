// How a replay file starts. scores.proto describes the rest.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/framing.hpp"
#include "snakepit/v1/scores.pb.h"

namespace snakepit {

constexpr std::string_view kReplayMagic = "SNAKEPIT";
constexpr std::uint32_t kFirstReplayFormat = 1;
constexpr std::uint32_t kReplayFormat = 2;  // Adds teams and warps, which the first players cannot follow.
constexpr std::size_t kMaxReplayBytes = 64 * 1024 * 1024;

// Append the stream to this, and it is a replay file.
inline std::string replay_start(const pb::ReplayInfo& info, bool teams_or_warps = false) {
  pb::ReplayHeader header;
  header.set_format(teams_or_warps ? kReplayFormat : kFirstReplayFormat);
  *header.mutable_info() = info;
  return std::string(kReplayMagic) + frame(header);
}

}  // namespace snakepit
