// What the server's administrator can do and see.
#include <gtest/gtest.h>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

using AdminCommand = saved::AdminCommand;

TEST(Administration, AKickFreesTheSeatAndLetsThePlayerComeBack) {
  World world;
  Player& ann = world.enter("ann", "hall");
  Player& bob = world.enter("Bob", "hall");
  EXPECT_EQ(world.order(AdminCommand::KIND_KICK, "bOB"), AdminResult::Done);
  world.run_for(Seconds(1));
  EXPECT_EQ(bob.session.link(), Link::Ended);
  EXPECT_EQ(bob.session.problem_code(), pb::ERROR_CODE_KICKED);
  EXPECT_EQ(ann.rooms().rooms(0).players(), 1U);
  EXPECT_EQ(world.order(AdminCommand::KIND_KICK, "bob"), AdminResult::NothingToDo);
  EXPECT_TRUE(world.enter("bob", "hall").session.seat());
}

TEST(Administration, AKickFreesTheSeatWhereverItFallsInAJoin) {
  World world;
  Player& host = world.enter("host", "pit");
  for (int delay_us = 0; delay_us < 3000; delay_us += 20) {
    Player& pest = world.connect("pest");
    pb::Join join;
    join.set_room("pit");
    pest.session.join(join);
    world.run_for(Micros(delay_us));
    // Straight to the session, since the command's own way there takes longer than a Join.
    for (std::uint32_t thread = 0; thread < world.node().shards().size(); ++thread) {
      world.node().shards()[thread].sessions().for_each([](ClientSession& session) {
        if (session.name() == "pest") session.kick({pb::ERROR_CODE_KICKED, "Out."});
      });
    }
    world.run_for(Millis(200));
    ASSERT_EQ(host.view().room.members.size(), 1U) << delay_us;
  }
}

TEST(Administration, ABanPutsOutAndOutlivesARestartUntilItIsLifted) {
  World world;
  Player& bob = world.connect("bob");
  Player& cy = world.connect({"cy"}, "2001:db8::1");
  EXPECT_EQ(world.order(AdminCommand::KIND_BAN, "BOB"), AdminResult::Done);
  EXPECT_EQ(world.order(AdminCommand::KIND_BAN_ADDRESS, "2001:db8::2"), AdminResult::Done);
  world.run_for(Millis(50));
  EXPECT_EQ(bob.session.problem_code(), pb::ERROR_CODE_BANNED);
  EXPECT_EQ(cy.session.problem_code(), pb::ERROR_CODE_BANNED);
  world.crash();
  world.restart();
  EXPECT_EQ(world.connect("Bob").session.problem_code(), pb::ERROR_CODE_BANNED);
  EXPECT_EQ(world.connect({}, "2001:db8::3").session.problem_code(), pb::ERROR_CODE_BANNED);
  EXPECT_EQ(world.order(AdminCommand::KIND_UNBAN, "bob"), AdminResult::Done);
  EXPECT_EQ(world.order(AdminCommand::KIND_UNBAN_ADDRESS, "2001:db8::/64"), AdminResult::Done);
  EXPECT_EQ(world.connect({"bob"}, "2001:db8::3").session.link(), Link::Online);
}

TEST(Administration, ABanHoldsWhereverItFallsInAHello) {
  World world({.stores = false});
  for (int step = 0; step < 200; ++step) {
    const std::string name = "pest " + std::to_string(step);
    world.after(Micros(15 * step), [&world, name] {
      AdminCommand ban;
      ban.set_kind(AdminCommand::KIND_BAN);
      ban.set_subject(name);
      world.node().administration().run(ban, [](AdminResult) {});
    });
    Player& pest = world.connect(name);
    world.run_for(Millis(20));
    EXPECT_EQ(pest.session.problem_code(), pb::ERROR_CODE_BANNED) << name;
  }
}

TEST(Administration, ClosingARoomPutsEveryoneOutAndCountsWhatTheyScored) {
  World world;
  Player& ann = world.enter("ann", "hall");
  ann.strategy = Strategy::Survivor;
  Player& fan = world.watch("hall");
  ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive) && ann.snake().score > 0; }));
  EXPECT_EQ(world.order(AdminCommand::KIND_CLOSE_ROOM, "HALL"), AdminResult::Done);
  world.run_for(Millis(100));
  EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_ROOM_CLOSED);
  EXPECT_FALSE(fan.session.in_room());
  EXPECT_GT(ann.leaderboard("classic").own().best(), 0U);
  EXPECT_EQ(world.order(AdminCommand::KIND_CLOSE_ROOM, "hall"), AdminResult::NothingToDo);

  EXPECT_EQ(world.order(AdminCommand::KIND_REMOVE_SCORE, "Ann"), AdminResult::Done);
  world.crash();
  world.restart();
  EXPECT_EQ(ann.leaderboard("classic").standings_size(), 0);
  EXPECT_EQ(world.node().metrics().lobby.suspended_rooms.get(), 0);
}

TEST(Administration, AReleasedNameGoesToTheNextSecret) {
  World world;
  world.connect("ann").redials = false;
  EXPECT_EQ(world.order(AdminCommand::KIND_RELEASE_NAME, "ANN"), AdminResult::Done);
  world.connect("ann", PlayerKind::Person, "a secret made afresh").redials = false;
  world.shut_down();
  world.restart();
  EXPECT_EQ(world.connect("ann").session.problem_code(), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_EQ(world.connect("ann", PlayerKind::Person, "a secret made afresh").session.link(), Link::Online);
}

TEST(Administration, OneThatIsUnclearIsRefused) {
  World world;
  EXPECT_EQ(world.order(AdminCommand::KIND_KICK, ""), AdminResult::BadSubject);
  EXPECT_EQ(world.order(AdminCommand::KIND_BAN_ADDRESS, "example.org"), AdminResult::BadSubject);
}

TEST(Administration, KicksWhileTheDiskFails) {
  World world;
  Player& bob = world.enter("bob", "hall");
  world.disk_fails = true;
  world.run_for(Seconds(2));
  EXPECT_EQ(world.order(AdminCommand::KIND_KICK, "bob"), AdminResult::Done);
  EXPECT_TRUE(world.run_until([&] { return bob.session.problem_code() == pb::ERROR_CODE_KICKED; }));
}

TEST(Administration, BansWhileTheDiskFailsAndSavesThatLater) {
  World world;
  Player& bob = world.enter("bob", "hall");
  world.disk_fails = true;
  EXPECT_EQ(world.order(AdminCommand::KIND_BAN, "bob"), AdminResult::DoneUnsaved);
  EXPECT_TRUE(world.run_until([&] { return bob.session.problem_code() == pb::ERROR_CODE_BANNED; }));
  world.disk_fails = false;
  world.run_for(Seconds(2));
  world.crash();
  world.restart();
  EXPECT_EQ(world.connect("bob").session.problem_code(), pb::ERROR_CODE_BANNED);
}

TEST(Vitals, FollowPlay) {
  World world({.threads = 1});
  Player& ann = world.enter("ann", "hall");
  world.watch("hall");
  ASSERT_TRUE(world.run_until([&] { return ann.view().tick == 10; }));
  const LobbyMetrics& lobby = world.node().metrics().lobby;
  EXPECT_EQ(std::tuple(lobby.rooms.get(), lobby.players.get(), lobby.spectators.get()), std::tuple(1, 1, 1));
  const ShardMetrics& thread = world.node().metrics().shards[0];
  std::int64_t ticks = 0;
  for (const Counter& bucket : thread.tick_lateness.buckets) ticks += bucket.get();
  EXPECT_EQ(ticks, 10);
  EXPECT_GT(thread.bytes_sent.get(), thread.bytes_received.get());
  EXPECT_TRUE(world.node().ready(world.now()));

  world.freeze(Seconds(3));
  EXPECT_FALSE(world.node().metrics().healthy(world.now()));
  world.run_for(Millis(100));
  EXPECT_TRUE(world.node().metrics().healthy(world.now()));
  EXPECT_GE(thread.ticks_skipped.get(), 16);
  world.order(AdminCommand::KIND_CLOSE_ROOM, "hall");
  EXPECT_EQ(lobby.rooms.get() + lobby.players.get() + lobby.spectators.get() + lobby.room_bytes.get(), 0);
}

}  // namespace
}  // namespace snakepit::server
