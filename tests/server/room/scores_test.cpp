#include <gtest/gtest.h>

#include "tests/server/simulation/replayed.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

// Eats until it has the points, then goes straight on into something.
int live_once(World& world, Player& player, int points) {
  player.strategy = Strategy::Survivor;
  player.session.respawn();
  EXPECT_TRUE(world.run_until([&] { return player.is(SnakeState::Alive) && player.snake().score >= points; },
                              Seconds(200)));
  player.strategy.reset();
  EXPECT_TRUE(world.run_until([&] { return player.is(SnakeState::Dead); }));
  return player.snake().score;
}

TEST(Leaderboards, KeepEachPlayersBestInOrder) {
  World world;
  Player& one = world.enter("one", "a");
  const int best = live_once(world, one, 30);
  live_once(world, one, 0);
  Player& two = world.enter("two", "b");
  live_once(world, two, best + 10);
  const pb::Leaderboard board = one.leaderboard("classic");
  ASSERT_EQ(board.standings_size(), 2);
  EXPECT_EQ(board.standings(0).name(), "two");
  EXPECT_EQ(board.own().rank(), 2U);
  EXPECT_EQ(board.own().best(), static_cast<unsigned>(best));
  EXPECT_EQ(board.own().games(), 2U);
  EXPECT_EQ(two.replays().replays_size(), 2) << "others are shown only a life that makes the board";
}

TEST(Leaderboards, AreOneForPeopleOneForBotsAndNoneForTheRest) {
  World world({.house_bots = 1});
  Player& person = world.enter("person", "a");
  live_once(world, person, 10);
  live_once(world, world.enter("bot", "b", {}, PlayerKind::Bot), 10);
  live_once(world, world.enter("load", "c", {}, PlayerKind::Load), 10);
  Player& changed = world.enter("changed", "d", settings("classic", [](auto& s) { s.set_food(20); }));
  EXPECT_FALSE(changed.view().room.ranked);
  live_once(world, changed, 10);
  for (const bool bots : {false, true}) {
    const pb::Leaderboard board = person.leaderboard("classic", bots);
    ASSERT_EQ(board.standings_size(), 1);
    EXPECT_EQ(board.standings(0).name(), bots ? "bot" : "person");
  }
}

TEST(Ratings, MoveOnlyBetweenPeopleWhileWinsCountAnyway) {
  World world;
  Player& winner = world.enter("winner", "pit", settings("duel"));
  Player& loser = world.enter("loser", "pit");
  winner.strategy = Strategy::Survivor;
  ASSERT_TRUE(world.run_until([&] { return winner.view().progress.phase == Phase::RoundOver; }));
  EXPECT_EQ(winner.leaderboard("duel").own().rating(), 1016U);
  EXPECT_EQ(loser.leaderboard("duel").own().rating(), 984U);
  EXPECT_EQ(winner.replays().replays(0).player(), "winner");

  ASSERT_TRUE(world.run_until([&] { return loser.is(SnakeState::Alive); }));
  loser.session.leave();
  EXPECT_TRUE(world.run_until([&] { return winner.snake().wins == 2; }));
  EXPECT_LT(loser.leaderboard("duel").own().rating(), 984U) << "leaving is losing";

  Player& solo = world.enter("solo", "other", settings("duel", [](auto& s) {
                               s.set_house_bots(1), s.set_bot_level(pb::BOT_LEVEL_EASY);
                             }));
  solo.strategy = Strategy::Survivor;
  ASSERT_TRUE(world.run_until([&] { return solo.snake().wins == 1; }, Seconds(300)));
  const pb::Standing standing = solo.leaderboard("duel").own();
  EXPECT_EQ(standing.wins(), 1U);
  EXPECT_EQ(standing.rating(), 0U);
}

TEST(Scores, OfARoundCountThoughThePlayerLeavesBeforeItEnds) {
  World world({.house_bots = 2});
  Player& one = world.enter("one", "pit", settings("endless"));
  ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Dead); }));
  const int score = one.snake().score;
  one.session.leave();
  EXPECT_GT(score, 0);
  EXPECT_EQ(one.leaderboard("endless").own().best(), static_cast<unsigned>(score));
}

TEST(Replays, ShowAWholeLifeThoughItSpansCrashes) {
  World world({.house_bots = 1});
  Player& one = world.enter("one", "pit");
  one.strategy = Strategy::Survivor;
  for (const Tick tick : {40, 330}) {
    ASSERT_TRUE(world.run_until([&] { return one.view().tick == tick; }));
    world.crash();
    world.restart();
  }
  ASSERT_TRUE(world.run_until([&] { return one.view().tick == 350; }));
  ASSERT_TRUE(one.is(SnakeState::Alive));
  one.strategy.reset();
  ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Dead); }));
  const View at_death = one.view();
  const Replayed replay = replayed(one.download(one.leaderboard("classic").own().replay()));
  EXPECT_EQ(replay.info.first_tick(), 1U);
  EXPECT_EQ(replay.gaps, 0);
  EXPECT_GE(replay.keyframes, 4);
  EXPECT_TRUE(same_board(replay.last, at_death));
}

TEST(Replays, OfEveryModePlayWithNoRules) {
  for (const Mode& mode : modes()) {
    World world({.house_bots = 2});
    Player& one = world.enter("one", "pit", settings(std::string(mode.name)));
    one.strategy = Strategy::Greedy;
    one.respawns = true;
    while (one.replays().replays().empty() && one.view().tick < 3000) {
      world.run_for(Seconds(5));
      if (one.view().tick > 100 && one.snake().total > 0 && mode.name != "wrap") one.strategy.reset();
    }
    const Replayed replay = replayed(one.download(one.replays().replays(0).id()));
    EXPECT_EQ(replay.last.room.mode, mode.name);
    EXPECT_EQ(replay.info.round(), mode.rules.play == Play::Rounds);
    EXPECT_EQ(replay.gaps, 0);
  }
}

}  // namespace
}  // namespace snakepit::server
