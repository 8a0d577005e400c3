// A server with no store restarts, and its clients ask for their rooms by name.
#include <gtest/gtest.h>

#include "tests/server/simulation/raw_peer.hpp"

namespace snakepit::server {
namespace {

TEST(Rejoining, MakesEachRoomAgainAsTheKindThatItWas) {
  World world({.stores = false});
  Player& ann = world.enter("ann", "");
  Player& bob = world.enter("bob", "");
  Player& host = world.enter("cy", "classic-7");
  const std::string quick_room = ann.view().room.name;
  world.crash();
  world.restart();
  world.run_for(Seconds(5));
  EXPECT_EQ(bob.view().room.name, quick_room);
  EXPECT_EQ(bob.view().room.host, "");
  EXPECT_EQ(world.enter("di", "").view().room.name, quick_room);
  EXPECT_EQ(host.view().room.host, "cy");
}

TEST(Rejoining, ByAClientOfTheFirstReleaseGoesByItsTokenAndTheRoomsName) {
  struct Case {
    const char* room;
    const char* token;
    const char* host;
  };
  World world({.stores = false});
  for (const Case& each : {Case{"classic-3", "old token", ""}, Case{"classic-4", "", "ann"},
                           Case{"classic-den", "old token", "ann"}}) {
    RawPeer peer(world);
    peer.greet_with_secret("ann", "the usual test secret");
    peer.send(
        [&](auto& m) { m.mutable_join()->set_room(each.room), m.mutable_join()->set_token(each.token); });
    const pb::RoomState room = peer.await(pb::ServerMessage::kRoom).room();
    EXPECT_EQ(room.name(), each.room);
    EXPECT_EQ(room.host(), each.host) << each.room;
  }
}

}  // namespace
}  // namespace snakepit::server
