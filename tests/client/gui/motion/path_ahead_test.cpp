#include "client/gui/motion/path_ahead.hpp"

#include <gtest/gtest.h>

#include "tests/client/gui/fake_view.hpp"

namespace snakepit::client::gui {
namespace {

TEST(PathAhead, EndsAtWallsAndBodiesButNotAtTeammatesOrItsOwnPassingTail) {
  View view = empty_view({30, 30});
  add_snake(view, {10, 10}, Direction::Right, 4);
  add_snake(view, {12, 10}, Direction::Up, 3);
  for (const SeatId seat : {SeatId{0}, SeatId{1}}) {
    for (const Cell cell : view.snakes[seat].body) view.tiles[cell].snake = seat;
  }
  const auto clear = [&](const std::vector<PendingTurn>& turns) {
    return path_ahead(view, 0, turns, {.due = Time{}}).clear;
  };
  EXPECT_EQ(clear({}), 1);
  view.traits.teammates_overlap = true;
  EXPECT_EQ(clear({}), 3);
  view.tiles[{13, 10}].ground = Ground::Wall;
  EXPECT_EQ(clear({}), 2);

  const std::vector<PendingTurn> loop{{Direction::Up}, {Direction::Left}, {Direction::Down}};
  EXPECT_EQ(clear(loop), 3);
  view.traits.solid_tail = true;
  EXPECT_EQ(clear(loop), 2);
}

}  // namespace
}  // namespace snakepit::client::gui
