// Passwords, private rooms and standing rooms.
#include <gtest/gtest.h>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

constexpr const char* kHome = "192.0.2.1";
constexpr const char* kElsewhere = "192.0.2.2";

pb::Join knock(const std::string& room, const std::string& password, bool watch = false) {
  pb::Join join;
  join.set_room(room);
  join.set_password(password);
  join.set_watch(watch);
  return join;
}

pb::ErrorCode greeting(World& world, const std::string& password, const char* ip = kHome) {
  return world.connect({.name = "ann", .password = password}, ip).session.problem_code();
}

TEST(ServerPassword, LetsInOnlyThoseWhoKnowIt) {
  World world({.policy = {.password = "sesame"}});
  EXPECT_EQ(greeting(world, ""), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(greeting(world, "sesam"), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(world.connect({}, kHome).session.link(), Link::Ended) << "a spectator needs it too";
  EXPECT_EQ(world.connect({.name = "ann", .secret = "the secret of another", .password = "sesame"}, kHome)
                .session.link(),
            Link::Online)
      << "the failed tries claimed no name";
}

TEST(ServerPassword, GuessingMakesThatAddressWaitAndTellsItNothing) {
  World world({.policy = {.password = "sesame"}});
  for (int i = 0; i < 20; ++i) ASSERT_EQ(greeting(world, "guess"), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(greeting(world, "guess"), pb::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(greeting(world, "sesame"), pb::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(greeting(world, "sesame", kElsewhere), pb::ERROR_CODE_UNSPECIFIED);
  world.run_for(Seconds(6));
  EXPECT_EQ(greeting(world, "sesame"), pb::ERROR_CODE_UNSPECIFIED);
  EXPECT_EQ(greeting(world, "guess"), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(greeting(world, "guess"), pb::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(world.node().metrics().rejections.count(RejectReason::WrongPassword), 21);
  EXPECT_EQ(world.node().metrics().rejections.count(RejectReason::PasswordTries), 3);
}

TEST(PrivateRoom, IsUnlistedAndTakesItsPasswordEvenAfterACrash) {
  World world;
  Player& ann = world.connect("ann");
  ann.join(knock("den", "moss"));
  ann.strategy = Strategy::Survivor;
  world.run_for(Seconds(4));
  world.crash();
  world.restart();
  Player& bob = world.connect("bob");
  ASSERT_TRUE(world.run_until([&] { return ann.view().room.activity == Activity::Resuming; }));
  EXPECT_EQ(bob.rooms().total(), 0U);
  for (const pb::Join& wrong : {knock("den", ""), knock("DEN", "mos"), knock("den", "", true)}) {
    bob.join(wrong);
    EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
  }
  bob.join(knock("", "", true));
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_NO_SUCH_ROOM) << "watching just anything";
  bob.join(knock("DEN", "moss"));
  EXPECT_TRUE(bob.session.seat());
}

TEST(PrivateRoom, LeavesNoScoreAndNoPublicReplay) {
  World world({.house_bots = 1});
  for (const char* mode : {"classic", "duel"}) {
    Player& ann = world.connect("ann");
    pb::Join join = knock(mode, "moss");
    join.mutable_settings()->set_mode(mode);
    ann.join(join);
    ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Dead); }));
    world.run_for(Seconds(2));
    EXPECT_EQ(ann.leaderboard(mode).standings_size(), 0);
    EXPECT_EQ(world.connect("bob").replays().replays_size(), 0);
  }
}

TEST(PrivateRoom, OpensWithNoPasswordToOneWhoseGameItKeeps) {
  World world;
  Player& ann = world.connect("ann");
  ann.join(knock("den", "moss"));
  ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive); }));
  ann.session.leave();
  const pb::RoomList list = ann.rooms();
  ASSERT_EQ(list.rooms_size(), 1);
  EXPECT_TRUE(list.rooms(0).locked());
  ann.join("den");
  EXPECT_TRUE(ann.is(SnakeState::Alive));
  ann.drop(false);
  world.run_for(Seconds(1));
  EXPECT_TRUE(ann.session.seat()) << "and again before the server knows that she dropped";
}

TEST(PrivateRoom, IsNeverSilentlyAPublicOne) {
  World world;
  world.enter("ann", "hall");
  Player& bob = world.connect("bob");
  bob.join(knock("hall", "moss"));
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_NOT_ALLOWED);
  bob.join(knock("", "moss"));
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_BAD_SETTINGS);
  bob.join(knock("den", std::string(kMaxPasswordBytes + 1, 'x')));
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_BAD_SETTINGS);
}

TEST(PrivateRoom, GuessingItsPasswordDoesNotShutTheAddressOutOfTheServer) {
  World world({.policy = {.password = "sesame"}});
  world.connect({.name = "ann", .password = "sesame"}, kElsewhere).join(knock("den", "moss"));
  Player& bob = world.connect({.name = "bob", .password = "sesame"}, kHome);
  for (int i = 0; i < 25; ++i) {
    world.run_for(Millis(150));
    bob.join(knock("den", "guess"));
  }
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(greeting(world, "sesame"), pb::ERROR_CODE_UNSPECIFIED);
}

Policy with_standing_rooms() {
  return {.standing_rooms = {{"Arena", settings("duel", [](auto& s) { s.set_house_bots(2); })},
                             {"Class", settings("wrap"), "chalk"}}};
}

TEST(StandingRoom, IsListedAsARoyaleWhetherOrNotAnyoneIsIn) {
  World world(
      {.policy = {.standing_rooms = {{"Ring", settings("duel", [](auto& s) { s.set_royale(true); })}}}});
  Player& ann = world.connect("ann");
  EXPECT_TRUE(ann.rooms().rooms(0).royale());
  ann.join("ring");
  const pb::RoomSummary ring = ann.rooms().rooms(0);
  EXPECT_EQ(std::pair(ring.players(), ring.royale()), std::pair(1U, true));
}

TEST(StandingRoom, IsAlwaysListedOnceAndHasTheServersSettingsAndNoHost) {
  World world({.policy = with_standing_rooms()});
  Player& ann = world.connect("ann");
  const auto expect_listed = [&](std::uint32_t players) {
    const pb::RoomList list = ann.rooms();
    ASSERT_EQ(list.rooms_size(), 2);
    EXPECT_EQ(list.total(), 2U);
    EXPECT_EQ(list.rooms(0).name(), "Arena");
    EXPECT_TRUE(list.rooms(0).standing());
    EXPECT_EQ(list.rooms(0).players(), players);
    EXPECT_EQ(list.rooms(0).house_bots(), 2U);
    EXPECT_TRUE(list.rooms(1).locked());
  };
  expect_listed(0);
  ann.join("arena", settings("classic"));
  EXPECT_EQ(ann.view().room.mode, "duel");
  EXPECT_FALSE(ann.session.is_host());
  expect_listed(1);
  ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive); }));
  ann.session.leave();
  expect_listed(0);
  EXPECT_EQ(world.node().metrics().lobby.suspended_rooms.get(), 0) << "the next comer starts afresh";
  EXPECT_TRUE(world.watch("Arena").session.in_room());
}

TEST(StandingRoom, ReplacesASavedRoomOfItsName) {
  World world;
  Player& ann = world.enter("ann", "class");
  ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive); }));
  world.shut_down();
  world.policy() = with_standing_rooms();
  world.restart();
  world.run_for(Seconds(2));
  EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
  ann.join(knock("class", "chalk"));
  EXPECT_EQ(ann.view().room.mode, "wrap");
}

TEST(StandingRoom, TakesTheServersPasswordForItAndDoesNotRank) {
  World world({.policy = with_standing_rooms()});
  Player& ann = world.connect("ann");
  for (const char* password : {"", "mine"}) {
    ann.join(knock("class", password));
    EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
  }
  ann.join(knock("class", "chalk"));
  EXPECT_TRUE(ann.session.in_room() && !ann.view().room.ranked);
  EXPECT_EQ(world.enter("bob", "class").last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
}

}  // namespace
}  // namespace snakepit::server
