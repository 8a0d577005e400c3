#include <gmock/gmock.h>

#include "common/contest/referee.hpp"
#include "tests/support/fake_view.hpp"

namespace snakepit::contest {
namespace {

using testing::ElementsAre;

TEST(Referee, PlacesSnakesByHowLongTheyLastedAndForfeitsLast) {
  View view = fake_duel();
  add_snake(view, "cy", {{0, 0}, {1, 0}});
  add_snake(view, "di", {{3, 0}, {4, 0}});
  Referee referee(4, 100);
  const auto tick = [&](std::initializer_list<SeatId> dying) {
    ++view.tick;
    for (const SeatId seat : dying) view.snakes[seat].state = SnakeState::Dead;
    referee.follow(view);
    return referee.over();
  };
  EXPECT_FALSE(tick({}));
  referee.forfeit(0, "oops");
  EXPECT_FALSE(tick({1}));
  EXPECT_TRUE(tick({2, 3}));
  const Outcome outcome = referee.outcome();
  EXPECT_EQ(outcome.winner, std::nullopt);
  const auto place = [](int wanted) { return testing::Field(&Side::place, wanted); };
  EXPECT_THAT(outcome.sides, ElementsAre(place(4), place(3), place(1), place(1)));
}

}  // namespace
}  // namespace snakepit::contest
