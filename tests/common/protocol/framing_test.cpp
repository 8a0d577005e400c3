#include "common/protocol/framing.hpp"

#include <gtest/gtest.h>

#include "snakepit/v1/wire.pb.h"

namespace snakepit {
namespace {

TEST(FrameReader, GivesTheSameFramesHoweverTheStreamIsCut) {
  std::string stream;
  const std::vector<std::string> names{"", "a", std::string(300, 'b'), "c"};
  for (const std::string& name : names) {
    pb::Hello hello;
    hello.set_name(name);
    append_frame(stream, hello);
  }
  for (std::size_t piece = 1; piece <= stream.size(); ++piece) {
    FrameReader reader;
    std::vector<std::string> read;
    for (std::size_t at = 0; at < stream.size(); at += piece) {
      const std::string bytes = stream.substr(at, piece);
      reader.feed(bytes);
      pb::Hello hello;
      for (std::string_view payload; reader.next(1000, payload) == Framing::Whole;) {
        ASSERT_TRUE(parse(payload, hello));
        read.push_back(hello.name());
      }
    }
    EXPECT_EQ(read, names) << piece;
    EXPECT_FALSE(reader.mid_frame());
  }
}

TEST(Frames, AreRefusedByTheirLengthAlone) {
  std::string_view payload;
  for (std::string_view bytes : {"\xe9\x07", "\xff\xff\xff\xff\xff", "\x80\x80\x80\x80\x80\x80"}) {
    EXPECT_EQ(take_frame(bytes, 1000, payload), Framing::TooLarge);
  }
  std::string_view at_the_limit = "\xe8\x07";
  EXPECT_EQ(take_frame(at_the_limit, 1000, payload), Framing::Partial);
}

}  // namespace
}  // namespace snakepit
