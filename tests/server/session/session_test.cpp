// The client's Session against a real server.
#include <gtest/gtest.h>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

TEST(Sessions, AskForAKeyframeWhenTheCheckValueDiffers) {
  World world({.stores = false});
  Player& one = world.enter("one", "pit");
  pb::ServerMessage wrong;
  wrong.mutable_delta()->set_tick(one.view().tick + 1);
  one.session.received(frame(wrong));
  EXPECT_FALSE(one.view().synced);
  EXPECT_TRUE(world.run_until([&] { return one.view().synced; }, Millis(50)));
}

TEST(Sessions, NoticeASilentServerAndComeBack) {
  World world({.stores = false});
  Player& one = world.enter("one", "pit", settings("wrap"));
  one.wire->cut = true;
  EXPECT_TRUE(world.run_until([&] { return one.session.link() == Link::Reconnecting; }, Seconds(9)));
  EXPECT_TRUE(world.run_until([&] { return one.replies.back().joined().resumed(); }, Seconds(1)));
}

TEST(Sessions, GiveUpAfterAMinute) {
  World world({.stores = false});
  Player& one = world.enter("one", "pit");
  world.crash();
  world.run_for(Seconds(59));
  EXPECT_EQ(one.session.link(), Link::Reconnecting);
  world.run_for(Seconds(4));
  EXPECT_EQ(one.session.link(), Link::Ended);
}

TEST(Sessions, LearnHowLongATurnTookToShow) {
  World world({.stores = false});
  Player& one = world.enter("one", "pit");
  ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Alive); }));
  world.run_for(Millis(100));
  Duration latency{};
  one.on_snapshot = [&](const Arrival& arrival) { latency = arrival.turn_latency.value_or(latency); };
  one.session.turn(Direction::Up);
  world.run_for(Seconds(1));
  EXPECT_LT(std::chrono::abs(latency - Millis(50)), Millis(5));
}

TEST(Sessions, DoNotMistakeTheRefusalOfAnEarlierJoinForTheLatest) {
  World world({.stores = false});
  Player& one = world.connect("one");
  pb::Join refused;
  *refused.mutable_settings() = settings("chess");
  one.session.join(refused);
  one.join("pit");
  EXPECT_TRUE(one.session.in_room());
}

}  // namespace
}  // namespace snakepit::server
