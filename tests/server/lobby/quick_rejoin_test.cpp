// A server with no store restarts, and its clients ask for their rooms by name.
#include <gtest/gtest.h>

#include "tests/server/simulation/world.hpp"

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

}  // namespace
}  // namespace snakepit::server
