#include <gtest/gtest.h>

#include "common/engine/tables.hpp"
#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

TEST(Naga, AGemIsWorthFiveFruit) {
  auto game = position(mode("naga"), {"aA$"});
  play(game);
  EXPECT_EQ(game.snakes[0].score, 50);
}

TEST(Naga, PoisonShrinksButNeverBelowTwo) {
  auto game = position(mode("naga"), {"aaaaaA!!."});
  play(game);
  EXPECT_EQ(game.snakes[0].length(), 3);
  play(game);
  EXPECT_EQ(game.snakes[0].length(), 2);
}

TEST(Naga, ItemsExpireOnTime) {
  Game game = new_game(mode("naga"), 1);
  while (game.expiries.empty()) play(game);
  const Expiry expiry = *game.expiries.begin();
  EXPECT_EQ(expiry.at, game.tick + row_of(game.tiles[expiry.cell].item).lifetime);
  while (game.tick + 1 < expiry.at) play(game);
  EXPECT_NE(game.tiles[expiry.cell].item, Item::None);
  play(game);
  EXPECT_EQ(game.tiles[expiry.cell].item, Item::None);
}

TEST(Naga, TheFifthMealLeavesASkinThatKillsAndCrumbles) {
  auto game = position(mode("naga"), {"aaaaaA*..", ".........", "B........", "b........"});
  game.snakes[0].meals = 4;
  EXPECT_TRUE(play(game).shed.has(0));
  EXPECT_EQ(game.snakes[0].length(), 5);
  const Death death = play(game).death('B');
  EXPECT_EQ(death.cause, Cause::Wall);
  EXPECT_EQ(death.ground, Ground::Skin);
  while (game.tick < 61) play(game);
  EXPECT_EQ((game.tiles[{0, 0}].ground), Ground::Open);
}

TEST(Naga, TheCharmerWarnsAndThenHoldsTurnsButSparesSome) {
  const std::string run(30, '.');
  auto game = position(mode("naga"),
                       {"aA" + run, "bB&" + run.substr(1), "cC" + run.substr(12) + "#" + run.substr(19)});
  game.progress.charm_ends_at = 1;
  play(game);
  EXPECT_EQ(game.progress.charm, Charm::Warning);
  while (game.progress.charm == Charm::Warning) play(game);
  EXPECT_TRUE(game.snakes[0].entranced);
  EXPECT_FALSE(game.snakes[1].entranced) << "it had a flute";
  EXPECT_FALSE(game.snakes[1].warded) << "which is now spent";
  EXPECT_FALSE(game.snakes[2].entranced) << "it has no clear run";

  EXPECT_FALSE(takes_turns(game, 0));
  EXPECT_EQ(play(game, {Up}).death_of('A'), Cause::None);
  while (game.progress.charm == Charm::Active) play(game);
  EXPECT_TRUE(takes_turns(game, 0));
}

}  // namespace
}  // namespace snakepit
