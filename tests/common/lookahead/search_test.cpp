#include <gtest/gtest.h>

#include "common/lookahead/position.hpp"
#include "tests/common/engine/position.hpp"
#include "tests/support/duels.hpp"

namespace snakepit {
namespace {

TEST(Search, BeatsSurvivorInMostDuels) {
  int wins = 0;
  for (int seed = 0; seed < 10; ++seed) wins += search_beats_survivor(seed, search_move) ? 1 : 0;
  EXPECT_GE(wins, 7);
}

TEST(Search, LeavesABoardTooLargeForItsBudgetToThePilot) {
  Game game = position(mode("duel", {.width = 256, .height = 256}), {"aA..Bb"});
  EXPECT_TRUE(search_move(game, 0));
  game.rules.board = {256, 256};
  EXPECT_FALSE(search_move(game, 0));
}

TEST(GameFromAView, MovesLikeTheRealGameButAddsNoFood) {
  Game real = position(mode("duel"), {"aA*..", ".....", "bB..."});
  pb::ServerMessage message;
  write_keyframe(real, *message.mutable_keyframe());
  View view;
  view.room.mode = "duel";
  ASSERT_EQ(apply(view, message), Applied::Keyframe);
  Game ahead = game_from(view);
  for (int tick = 0; tick < 2; ++tick) {
    play(real);
    play(ahead);
    EXPECT_EQ(body_of(ahead, 0), body_of(real, 0));
  }
  EXPECT_GT(real.fruit, 0);
  EXPECT_EQ(ahead.fruit, 0);
}

}  // namespace
}  // namespace snakepit
