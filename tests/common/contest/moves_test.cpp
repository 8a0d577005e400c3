#include <gmock/gmock.h>

#include "common/contest/moves.hpp"
#include "tests/support/fake_view.hpp"

namespace snakepit::contest {
namespace {

TEST(LogLines, TellOfReversalsAndDeathsInTheBotsOwnTerms) {
  View view = fake_duel();
  EXPECT_EQ(play_move(view, 0, Direction::Left).log_line,
            "[went straight on] left is a reversal, so the snake went right");
  view.room.battlesnake = true;
  EXPECT_EQ(play_move(view, 0, Direction::Left).direction, Direction::Left);
  const Death death{.seat = 1, .cause = Cause::Snake, .killer = 0, .cell = {2, 1}};
  EXPECT_EQ(death_line(view, death, {}), "[died] went up into the body of ann at (2, 1)");
  EXPECT_EQ(death_line(view, death, {2}), "[died] went up into the body of ann at (2, 3)");
  EXPECT_EQ(Notation{2}.moment(40), "turn 38 (tick 40)");
}

}  // namespace
}  // namespace snakepit::contest
