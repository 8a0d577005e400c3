// What a person's quick match gets, and what every other kind of room does not.
#include <gtest/gtest.h>

#include "tests/server/simulation/replayed.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

std::ptrdiff_t house_bots_beside(const Player& player) {
  const auto& members = player.view().room.members;
  return std::count_if(members.begin(), members.end(),
                       [](const auto& m) { return m.kind == PlayerKind::House; });
}

TEST(FirstGame, APersonsQuickMatchHasFourPlayers) {
  World world({.auto_bots = true});
  Player& first = world.enter("first", "");
  EXPECT_EQ(house_bots_beside(first), 3);
  EXPECT_EQ(house_bots_beside(world.enter("second", "")), 2);
}

TEST(FirstGame, OtherRoomsGetNoHouseBots) {
  World world({.auto_bots = true});
  EXPECT_EQ(house_bots_beside(world.enter("host", "pit")), 0);
  EXPECT_EQ(house_bots_beside(world.enter("bot", "", {}, PlayerKind::Bot)), 0);
  EXPECT_EQ(house_bots_beside(world.enter("load", "", {}, PlayerKind::Load)), 0);
  EXPECT_EQ(house_bots_beside(world.enter("alone", "", settings("classic", [](auto& s) { s.set_seats(1); }))),
            0);
  EXPECT_EQ(
      house_bots_beside(world.enter("none", "", settings("classic", [](auto& s) { s.set_house_bots(0); }))),
      0);
}

TEST(FirstGame, PeopleAndBotsStillMeetInAQuickMatch) {
  World world({.auto_bots = true});
  Player& bot = world.enter("bot", "", {}, PlayerKind::Bot);
  EXPECT_EQ(world.enter("person", "").view().room.name, bot.view().room.name);
}

TEST(FirstGame, HouseBotsLeaveWithTheLastPerson) {
  World world({.auto_bots = true});
  Player& bot = world.enter("bot", "", {}, PlayerKind::Bot);
  Player& person = world.enter("person", "");
  ASSERT_EQ(house_bots_beside(person), 2);
  person.session.leave();
  EXPECT_TRUE(world.run_until([&] { return house_bots_beside(bot) == 0; }));
}

TEST(FirstGame, ADuelWaitsForAnOpponent) {
  World world;
  Player& first = world.enter("first", "", settings("duel"));
  world.run_for(Seconds(20));
  EXPECT_EQ(first.view().room.activity, Activity::Waiting);
  EXPECT_EQ(first.view().progress.round, 0);
  world.enter("second", "", settings("duel"));
  EXPECT_TRUE(world.run_until([&] { return first.is(SnakeState::Alive); }));
}

TEST(FirstGame, NoRoundFollowsOnceTheOpponentHasLeft) {
  World world;
  Player& first = world.enter("first", "", settings("duel"));
  Player& second = world.enter("second", "", settings("duel"));
  ASSERT_TRUE(world.run_until([&] { return first.is(SnakeState::Alive); }));
  second.session.leave();
  world.run_for(Seconds(20));
  EXPECT_EQ(first.view().room.activity, Activity::Waiting);
  EXPECT_EQ(first.view().progress.round, 1);
}

TEST(FirstGame, ADuelAloneStartsInANamedRoomOrWithOneSeatOrForABot) {
  World world;
  for (const Player* player : {&world.enter("host", "pit", settings("duel")),
                               &world.enter("alone", "", settings("duel", [](auto& s) { s.set_seats(1); })),
                               &world.enter("bot", "", settings("duel"), PlayerKind::Bot)})
    EXPECT_TRUE(world.run_until([&] { return player->is(SnakeState::Alive); }));
}

pb::ReplayList own_replays(Player& player) {
  pb::ClientMessage request;
  request.mutable_list_replays()->set_own(true);
  return player.ask(request).replays();
}

void crash_once(World& world, Player& player) {
  player.session.respawn();
  ASSERT_TRUE(world.run_until([&] { return player.is(SnakeState::Alive); }));
  ASSERT_TRUE(world.run_until([&] { return player.is(SnakeState::Dead); }));
}

TEST(FirstGame, ALifeThatRanksNowhereHasAReplayThatOthersAreNotShown) {
  World world;
  Player& player = world.enter("one", "pit", settings("classic", [](auto& s) { s.set_food(2); }));
  crash_once(world, player);
  const pb::ReplayList own = own_replays(player);
  ASSERT_EQ(own.replays_size(), 1);
  Player& other = world.connect("other");
  EXPECT_EQ(other.replays().replays_size(), 0);
  EXPECT_EQ(replayed(other.download(own.replays(0).id())).gaps, 0);
}

TEST(FirstGame, OnlyTheLastTwentySuchLivesAreKept) {
  World world;
  Player& player = world.enter("one", "pit", settings("classic", [](auto& s) { s.set_width(10); }));
  for (int life = 0; life < 23; ++life) crash_once(world, player);
  EXPECT_EQ(own_replays(player).replays_size(), 20);
}

}  // namespace
}  // namespace snakepit::server
