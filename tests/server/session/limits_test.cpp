#include <gtest/gtest.h>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

constexpr const char* kSchool = "198.51.100.7";

bool online(const Player& player) { return player.session.link() == Link::Online; }

void hang_up(World& world, Player& player) {
  player.redials = false;
  player.drop();
  world.run_for(Millis(50));
}

TEST(Origin, IsAnIpv4AddressOrAnIpv6Network) {
  EXPECT_EQ(address_key("192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(address_key("::ffff:192.0.2.1"), "192.0.2.1");
  EXPECT_EQ(address_key("2001:DB8:0:1:aaaa::7"), "2001:db8:0:1::/64");
  EXPECT_EQ(address_key("2001:db8:0:1::/64"), "2001:db8:0:1::/64");
  EXPECT_EQ(address_key("fe80::1%eth0"), "fe80::/64");
  EXPECT_EQ(address_key("::1"), "::1");
  for (const char* text : {"", "abcd", "192.0.2", "192.0.2.1/64", "example.org"})
    EXPECT_FALSE(address_key(text)) << text;
}

TEST(Limits, ByDefaultAClassOfFortyBehindOneAddressCanAllPlayAndWatch) {
  World world;
  for (int i = 0; i < 40; ++i) {
    const std::string name = "pupil " + std::to_string(i);
    Player& pupil = world.connect({name}, kSchool);
    pupil.join(name);
    ASSERT_TRUE(pupil.session.seat()) << i;
    ASSERT_TRUE(online(world.connect({name + " bot", "", PlayerKind::Bot}, kSchool)));
    ASSERT_TRUE(online(world.connect({}, kSchool)));
  }
}

TEST(Limits, ConnectionsAreBoundedInAllAndForEachAddressButLoopback) {
  World world({.policy = {.limits = {.connections = 6, .connections_per_address = 2}}});
  Player& first = world.connect({}, "2001:db8::1");
  EXPECT_TRUE(online(world.connect({}, "2001:db8::2")));
  EXPECT_EQ(world.connect({}, "2001:db8::3").session.problem(),
            "The server takes at most 2 connections from one address.");
  hang_up(world, first);
  EXPECT_TRUE(online(world.connect({}, "2001:db8::3")));
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(online(world.connect("")));
  EXPECT_FALSE(online(world.connect("")));
  EXPECT_EQ(world.node().admission().connections(), 6);
  EXPECT_EQ(world.node().metrics().rejections.count(RejectReason::Connections), 1);
  EXPECT_EQ(world.node().metrics().rejections.count(RejectReason::AddressConnections), 1);
}

TEST(Limits, TheLoadTokenLiftsThoseForAnAddressOnlyForItsHolders) {
  World world({.policy = {.limits = {.connections_per_address = 2, .new_rooms_per_minute = 1},
                          .password = "sesame",
                          .load_token = "token"}});
  const Identity loader{.name = "ann", .kind = PlayerKind::Load, .load_token = "token"};
  for (int i = 0; i < 5; ++i) {
    Player& player = world.connect(loader, kSchool);
    player.join("room " + std::to_string(i));
    EXPECT_TRUE(player.session.seat());
  }
  EXPECT_EQ(world.connect({.kind = PlayerKind::Load, .load_token = "tokem"}, kSchool).session.problem(),
            "That load token is wrong.");
  EXPECT_FALSE(online(world.connect({.name = "ann", .load_token = "token"}, kSchool))) << "it claims no name";
  const Identity person{.name = "ann", .secret = "a secret of her own", .password = "sesame"};
  EXPECT_TRUE(online(world.connect(person, kSchool)));
  EXPECT_TRUE(online(world.connect(person, kSchool)));
  EXPECT_FALSE(online(world.connect(person, kSchool)));
}

TEST(Limits, NewNamesAreRationedAndOldOnesAreNot) {
  World world({.policy = {.limits = {.new_names_per_hour = 2}}});
  EXPECT_TRUE(online(world.connect({"ann"}, kSchool)));
  EXPECT_TRUE(online(world.connect({"bob"}, kSchool)));
  EXPECT_FALSE(online(world.connect({"cy"}, kSchool)));
  EXPECT_TRUE(online(world.connect({"ann"}, kSchool)));
  world.freeze(std::chrono::minutes(30));
  EXPECT_TRUE(online(world.connect({"cy"}, kSchool)));
  EXPECT_FALSE(online(world.connect({"di"}, kSchool)));
}

TEST(Limits, NewRoomsAreRationedAndJoiningIsNot) {
  World world({.policy = {.limits = {.new_rooms_per_minute = 1}}});
  world.connect({"ann"}, kSchool).join("one");
  Player& bob = world.connect({"bob"}, kSchool);
  bob.join("two");
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  bob.join("one");
  EXPECT_TRUE(bob.session.seat());
  bob.tell([](pb::ClientMessage& request) { request.mutable_configure(); });
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE) << "new settings are as good as a new room";
}

TEST(Limits, RoomsAreBoundedButSuspendedAndStandingOnesKeepNobodyOut) {
  World world({.policy = {.limits = {.rooms = 1}, .standing_rooms = {{"arena"}}}});
  Player& ann = world.enter("ann", "one");
  Player& bob = world.enter("bob", "two");
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive); }));
  ann.session.leave();
  world.run_for(Millis(100));
  bob.join("two");
  EXPECT_TRUE(bob.session.seat());
  ann.join("one");
  EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_UNAVAILABLE) << "waking one counts";
  ann.join("arena");
  EXPECT_TRUE(ann.session.seat());
}

TEST(Limits, RoomMemoryHoldsForNewRoomsAndForOnesThatGrow) {
  World world({.policy = {.limits = {.room_memory_mb = 1}}});
  const pb::RoomSettings large = settings("classic", [](auto& s) {
    s.set_width(200);
    s.set_height(200);
  });
  Player& ann = world.enter("ann", "large", large);
  ASSERT_TRUE(ann.session.seat());
  Player& bob = world.enter("bob", "second", large);
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  bob.join("second");
  const auto grow = [&](pb::ClientMessage& request) {
    *request.mutable_configure()->mutable_settings() = large;
  };
  bob.tell(grow);
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  ann.session.leave();
  world.run_for(Millis(100));
  bob.tell(grow);
  EXPECT_EQ(bob.view().board.width, 200);
}

TEST(Limits, AnAddressCannotKeepTheServerBusyWithBotsAndShortTicks) {
  World world({.policy = {.limits = {.room_work_per_address = 5000}}});
  const auto busy = [](int bots) {
    return settings("wrap", [&](auto& s) {
      s.set_tick_ms(10);
      s.set_seats(64);
      s.set_house_bots(bots);
    });
  };
  Player& ann = world.connect({"ann"}, kSchool);
  Player& bob = world.connect({"bob"}, kSchool);
  ann.join("one", busy(39));
  bob.join("two", busy(10));
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  bob.join("two", busy(9));
  ASSERT_TRUE(bob.session.seat());
  bob.tell([&](pb::ClientMessage& request) { *request.mutable_configure()->mutable_settings() = busy(10); });
  EXPECT_EQ(bob.last_error(), pb::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(bob.view().room.members.size(), 10U) << "the room plays on as it was";
  ann.session.leave();
  world.run_for(Millis(50));
  bob.tell([&](pb::ClientMessage& request) { *request.mutable_configure()->mutable_settings() = busy(10); });
  EXPECT_EQ(bob.view().room.members.size(), 11U);
}

TEST(Limits, AnAddressCannotConnectOverAndOver) {
  World world({.policy = {.limits = {.connections_per_address = 2}}});
  const auto admitted = [&] { return world.node().admission().admit(kSchool, world.now()).index() == 0; };
  for (int i = 0; i < 16; ++i) EXPECT_TRUE(admitted());
  EXPECT_FALSE(admitted());
  world.run_for(Seconds(1));
  EXPECT_TRUE(admitted());
}

TEST(Limits, TheRequestRateIsSettable) {
  World world({.policy = {.limits = {.requests_per_second = 10}}});
  Player& ann = world.connect("ann");
  const auto ping_each = [&](Duration period) {
    for (int i = 0; i < 200 && online(ann); ++i) {
      ann.tell([](pb::ClientMessage& request) { request.mutable_ping(); });
      world.run_for(period - Millis(30));
    }
  };
  ping_each(Millis(110));
  EXPECT_TRUE(online(ann));
  ping_each(Millis(50));
  EXPECT_EQ(ann.session.problem(), "Too many requests: the limit is 10 a second.");
}

TEST(Limits, DownloadsAreRationed) {
  World world({.policy = {.limits = {.download_mb_per_minute = 1}}});
  Player& ann = world.connect({"ann"}, kSchool);
  pb::ClientMessage request;
  request.mutable_get_replay()->set_id(1);
  int answered = 0;
  while (answered < 100 && ann.ask(request).error().code() == pb::ERROR_CODE_NO_SUCH_REPLAY) ++answered;
  EXPECT_EQ(answered, 22) << "21 chunks of 48 KiB, and one earned meanwhile";
  EXPECT_TRUE(online(ann));
}

}  // namespace
}  // namespace snakepit::server
