// A replay file played to its end with nothing but a View.
#pragma once

#include <gtest/gtest.h>

#include "common/protocol/replay_file.hpp"
#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {

struct Replayed {
  pb::ReplayInfo info;
  View last;
  int gaps = 0;
  int keyframes = 0;
};

inline Replayed replayed(std::string_view file) {
  Replayed result;
  EXPECT_TRUE(file.starts_with(kReplayMagic));
  file.remove_prefix(std::min(file.size(), kReplayMagic.size()));
  std::string_view payload;
  pb::ReplayHeader header;
  EXPECT_TRUE(take_frame(file, kMaxServerFrameBytes, payload) == Framing::Whole && parse(payload, header));
  result.info = header.info();
  for (pb::ServerMessage message; take_frame(file, kMaxServerFrameBytes, payload) == Framing::Whole;) {
    const Tick before = result.keyframes == 0 ? result.info.first_tick() : result.last.tick;
    EXPECT_TRUE(parse(payload, message));
    EXPECT_NE(apply(result.last, message), Applied::Desync);
    result.keyframes += message.has_keyframe() ? 1 : 0;
    result.gaps += result.last.tick > before + 1 ? 1 : 0;
  }
  EXPECT_TRUE(file.empty());
  EXPECT_EQ(result.last.tick, result.info.last_tick());
  return result;
}

}  // namespace snakepit::server
