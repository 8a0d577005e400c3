#include <gtest/gtest.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

std::string request_frame(const std::function<void(pb::ClientMessage&)>& write) {
  pb::ClientMessage message;
  write(message);
  return frame(message);
}

// A load player needs no proof, so its whole conversation can be sent at once.
std::string hello_frame(const std::string& name = "peer", std::uint32_t version = 1,
                        int kind = pb::PLAYER_KIND_LOAD) {
  return request_frame([&](pb::ClientMessage& m) {
    m.mutable_hello()->set_version(version);
    m.mutable_hello()->set_name(name);
    m.mutable_hello()->set_kind(static_cast<pb::PlayerKind>(kind));
  });
}

pb::Error last_words(std::string_view bytes) {
  pb::ServerMessage message;
  for (std::string_view payload; take_frame(bytes, kMaxServerFrameBytes, payload) == Framing::Whole;)
    parse(payload, message);
  return message.error();
}

TEST(BadPeers, CannotFillTheLog) {
  World world({.threads = 1});
  const auto log = std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(1000);
  const auto usual = spdlog::default_logger();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", log));
  for (std::size_t second = 1; second <= 2; ++second) {
    for (int peer = 0; peer < 100; ++peer) world.open_wire()->send("\x03\xff\xff\xff");
    world.run_for(Millis(1100));
    EXPECT_EQ(log->last_raw().size(), 20 * second);
  }
  spdlog::set_default_logger(usual);
}

TEST(BadPeers, AreToldWhyAndClosedWhileOthersGetEveryTick) {
  const std::string join = request_frame([](auto& m) { m.mutable_join()->set_room("pit"); });
  const std::string turn = request_frame([](auto& m) { m.mutable_turn()->set_direction(pb::DIRECTION_UP); });
  std::string flood = hello_frame() + join;
  for (int i = 0; i < 1000; ++i) flood += turn;
  std::string cut_name = hello_frame("caf#");
  cut_name[cut_name.find('#')] = '\xc3';

  const std::vector<std::pair<std::string, pb::ErrorCode>> peers{
      {"\xff\xff\xff\x7f", pb::ERROR_CODE_FRAME_TOO_LARGE},
      {hello_frame() + "\x80\x80\x10", pb::ERROR_CODE_FRAME_TOO_LARGE},
      {"\x03\xff\xff\xff", pb::ERROR_CODE_MALFORMED},
      {std::string(1, '\0'), pb::ERROR_CODE_MALFORMED},
      {cut_name, pb::ERROR_CODE_MALFORMED},
      {hello_frame("peer", 2), pb::ERROR_CODE_WRONG_VERSION},
      {hello_frame("peer", 1, pb::PLAYER_KIND_HOUSE), pb::ERROR_CODE_MALFORMED},
      {hello_frame("\x1b[31m", 1, pb::PLAYER_KIND_PERSON), pb::ERROR_CODE_BAD_NAME},
      {hello_frame("no key", 1, pb::PLAYER_KIND_PERSON), pb::ERROR_CODE_MALFORMED},
      {hello_frame() + join +
           request_frame([](auto& m) { m.mutable_turn()->set_direction(static_cast<pb::Direction>(9)); }),
       pb::ERROR_CODE_MALFORMED},
      {join, pb::ERROR_CODE_OUT_OF_ORDER},
      {hello_frame() + hello_frame(), pb::ERROR_CODE_OUT_OF_ORDER},
      {hello_frame() + turn, pb::ERROR_CODE_OUT_OF_ORDER},
      {hello_frame() + join + join, pb::ERROR_CODE_OUT_OF_ORDER},
      {flood, pb::ERROR_CODE_FLOOD},
      {"", pb::ERROR_CODE_TIMEOUT},
      {hello_frame().substr(0, 9), pb::ERROR_CODE_TIMEOUT},
      {hello_frame() + join, pb::ERROR_CODE_TIMEOUT},
  };
  World world;
  Player& good = world.enter("good", "pit");
  Tick expected = good.view().tick;
  good.on_snapshot = [&](const Arrival&) { EXPECT_EQ(good.view().tick, ++expected); };
  for (std::size_t i = 0; i < peers.size(); ++i) {
    const auto wire = world.open_wire();
    wire->send(peers[i].first);
    ASSERT_TRUE(world.run_until([&] { return wire->closed; }, Seconds(15))) << i;
    const pb::Error error = last_words(wire->received);
    EXPECT_EQ(error.code(), peers[i].second) << i << ": " << error.message();
    EXPECT_TRUE(error.closing() && error.message().ends_with('.')) << i;
  }
  EXPECT_GT(expected, 100U);
  EXPECT_EQ(good.session.link(), Link::Online);
  EXPECT_EQ(good.desyncs, 0);
}

TEST(BadPeers, ThatEndMidFrameAreToldSo) {
  World world;
  const auto wire = world.open_wire();
  wire->send(hello_frame().substr(0, 9));
  wire->hang_up();
  world.run_for(Millis(20));
  EXPECT_EQ(last_words(wire->received).code(), pb::ERROR_CODE_MALFORMED);
}

struct SlowReader : testing::Test {
  World world{{.stores = false}};
  Player& player =
      world.enter("player", "pit", settings("classic", [](auto& s) { s.set_tick_ms(10), s.set_seats(64); }));
  Player& slow = world.watch("pit");

  // Large keyframes fill its backlog quickly.
  void fall_behind() {
    slow.wire->set_reading(false);
    player.tell([](auto& m) {
      pb::RoomSettings& large = *m.mutable_configure()->mutable_settings();
      large.set_tick_ms(10);
      std::string row(256, '.');
      for (std::size_t x = 0; x < row.size(); x += 2) row[x] = '#';
      for (int y = 0; y < 250; ++y) *large.mutable_map_text() += row + "\n";
    });
    ASSERT_TRUE(world.run_until([&] { return slow.wire->backlog() > 64 * 1024; }, Seconds(1)));
  }
};

TEST_F(SlowReader, CostsNoMoreMemoryAndGetsAKeyframeWhenItCatchesUp) {
  fall_behind();
  const std::size_t backlog = slow.wire->backlog();
  world.run_for(Seconds(2));
  EXPECT_LT(slow.wire->backlog(), backlog + 100);
  slow.wire->set_reading(true);
  EXPECT_TRUE(world.run_until(
      [&] { return slow.view().tick > 200 && same_board(slow.view(), player.view()); }, Seconds(1)));
  EXPECT_EQ(slow.desyncs, 0);
}

TEST_F(SlowReader, IsClosedAfterTenSecondsThoughItKeepsTalking) {
  fall_behind();
  const auto wire = slow.wire;
  wire->on_closed = nullptr;
  slow.wire = nullptr;
  for (int second = 0; second < 12; ++second) {
    EXPECT_FALSE(wire->closed && second < 10);
    wire->send(request_frame([](auto& m) { m.mutable_ping(); }));
    world.run_for(Seconds(1));
  }
  EXPECT_TRUE(wire->closed);
}

TEST(BadPeers, FromAnAddressThatKeepsOnAreHeldBeforeTheyAreClosed) {
  World world;
  const auto offend = [&](const std::string& ip) {
    const std::shared_ptr<Wire> wire = world.open_wire(0, ip);
    wire->send("\x02\xff\xff");
    world.run_for(Millis(10));
    EXPECT_FALSE(wire->received.empty());
    return wire;
  };
  for (int i = 0; i < 50; ++i) EXPECT_TRUE(offend("192.0.2.1")->closed);
  const std::shared_ptr<Wire> held = offend("192.0.2.1");
  EXPECT_TRUE(offend("192.0.2.2")->closed);
  EXPECT_FALSE(held->closed);
  EXPECT_EQ(world.node().admission().connections(), 1);
  world.run_for(Seconds(4));
  EXPECT_TRUE(held->closed);
  EXPECT_EQ(world.node().admission().connections(), 0);
}

}  // namespace
}  // namespace snakepit::server
