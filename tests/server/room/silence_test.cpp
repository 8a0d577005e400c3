// What a player keeps when their network, their page or the server goes away.
#include <gmock/gmock.h>

#include "tests/server/simulation/any_server.hpp"
#include "tests/server/simulation/raw_peer.hpp"

namespace snakepit::server {
namespace {

struct Silence : WithTabs {
  Tab& playing(Browser& player, const std::string& mode = "wrap") {
    Tab& tab = open(player);
    tab.join(join_request("pit", settings(mode)));
    EXPECT_TRUE(world().run_until([&] { return tab.snake().state == SnakeState::Alive; }));
    return tab;
  }

  Browser& ann = browser("Ann");
};

TEST_F(Silence, PausesASoloGameWithinASecondUntilThePlayerIsHeard) {
  Tab& player = playing(ann);
  Tab& watcher = open("");
  watcher.watch("pit");
  const auto send = std::exchange(player.wire().send, [](std::string_view) {});
  ASSERT_TRUE(world().run_until([&] { return watcher.state.activity() == pb::ACTIVITY_PAUSED; }, Seconds(1)));
  const Tick tick = watcher.view.tick;
  world().run_for(Seconds(5));
  EXPECT_EQ(watcher.view.tick, tick);
  player.wire().send = send;
  EXPECT_TRUE(
      world().run_until([&] { return player.state.activity() == pb::ACTIVITY_RESUMING; }, Seconds(5)));
  EXPECT_TRUE(world().run_until([&] { return player.view.tick > tick; }, Seconds(3)));
}

TEST_F(Silence, StartsTheAutopilotWithinASecondWhileOthersPlay) {
  const Tab& other = playing(browser("Bob"));
  Tab& player = playing(ann);
  const auto send = std::exchange(player.wire().send, [](std::string_view) {});
  EXPECT_TRUE(world().run_until([&] { return other.member(ann)->away(); }, Seconds(1)));
  EXPECT_TRUE(world().run_until([&] { return player.snake().away; }, Millis(200)));
  player.wire().send = send;
  EXPECT_TRUE(world().run_until([&] { return !player.snake().away; }, Millis(400)));
}

TEST_F(Silence, IsNotHeldAgainstAClientThatPromisedNoHeartbeats) {
  RawPeer peer(world());
  peer.greet_with_proof("Old", "a secret of an old client");
  peer.send([](auto& m) { *m.mutable_join() = join_request("pit", settings("wrap")); });
  Tab& watcher = open("");
  world().run_for(Seconds(5));
  watcher.watch("pit");
  EXPECT_EQ(watcher.state.activity(), pb::ACTIVITY_RUNNING);
  EXPECT_FALSE(watcher.state.members(0).away());
}

TEST(HeartbeatWatch, AllowsOneSkippedAnswerHoweverSlowTheTicks) {
  HeartbeatWatch watch;
  watch.set_enabled(true);
  EXPECT_FALSE(watch.on_snapshot(Time(Seconds(1))));
  EXPECT_FALSE(watch.on_snapshot(Time(Seconds(2))));
  EXPECT_TRUE(watch.on_snapshot(Time(Seconds(3))));
}

TEST_F(Silence, InALobbyDrawsAKeepAliveBeforeTheTimeout) {
  Tab& hidden = open(ann);
  hidden.join(join_request("pit", lobby_of("duel")));
  hidden.pings = false;
  EXPECT_TRUE(world().run_until([&] { return hidden.keep_alives > 0; }, Seconds(8)));
  EXPECT_TRUE(hidden.inside());
}

using ALiveScore = Silence;

TEST_F(ALiveScore, IsOnTheLeaderboardAfterACrashThatNobodyCameBackFrom) {
  Tab& player = playing(ann);
  player.strategy = Strategy::Greedy;
  ASSERT_TRUE(world().run_until([&] { return player.snake().score > 0; }));
  const auto score = static_cast<std::uint32_t>(player.snake().score);
  crash_and_restart();
  world().run_for(Seconds(40));
  EXPECT_EQ(open(ann).leaderboard("wrap").own().best(), score);
  Tab& back = open(ann);
  back.play("pit");
  EXPECT_EQ(back.snake().state, SnakeState::Alive);
}

using TheCauseOfDeath = Silence;

TEST_F(TheCauseOfDeath, SurvivesAReload) {
  Tab& player = playing(ann, "classic");
  ASSERT_TRUE(world().run_until([&] { return player.snake().state == SnakeState::Dead; }));
  take_a_break(Seconds(2));
  Tab& back = open(ann);
  back.play("pit");
  EXPECT_EQ(back.member(ann)->cause(), pb::CAUSE_WALL);
}

}  // namespace
}  // namespace snakepit::server
