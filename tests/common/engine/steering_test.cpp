// Turns toward the neck of a snake that starts with its body to one side, as in wrap.
#include "common/engine/steering.hpp"

#include <gtest/gtest.h>

#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

class SidewaysStart : public testing::Test {
 protected:
  SidewaysStart() { game_.snakes[0].heading = Up; }

  // Plays one tick, and returns the snake's heading.
  Direction tick() {
    Inputs inputs;
    if (const std::optional<Direction> turn = steering_.take_turn(game_, 0)) inputs.turn(0, *turn);
    play_inputs(game_, inputs);
    return game_.snakes[0].heading;
  }

  Game game_ = position(mode("wrap"), {".....", ".....", ".Aaa."});
  Steering steering_;
};

TEST_F(SidewaysStart, ATurnIntoTheNeckDoesNotBlockTheNextKey) {
  steering_.request(game_, 0, Right, 0);
  steering_.request(game_, 0, Left, 0);
  EXPECT_EQ(tick(), Left);
}

TEST_F(SidewaysStart, ATurnTowardTheNeckIsPlayedIfItIsMeantForAfterTheFirstMove) {
  steering_.request(game_, 0, Right, 0, game_.tick + 2);
  EXPECT_EQ(tick(), Up);
  EXPECT_EQ(tick(), Right);
}

}  // namespace
}  // namespace snakepit
