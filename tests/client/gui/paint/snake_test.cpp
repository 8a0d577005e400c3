#include "client/gui/paint/snake.hpp"

#include <gtest/gtest.h>

#include <set>

namespace snakepit::client::gui {
namespace {

std::vector<Vec> wrapped_copies_of(Board board, Vec point) {
  std::vector<Vec> images;
  each_wrapped_copy(board, point, 1, [&](Vec at) { images.push_back(at); });
  return images;
}

TEST(Wrapping, APointNearAnEdgeShowsOnBothSidesHoweverOftenItHasGoneRound) {
  const Board board{10, 8, true};
  EXPECT_EQ(wrapped_copies_of(board, {35, -13}), (std::vector<Vec>{{5, 3}}));
  EXPECT_EQ(wrapped_copies_of(board, {29.5F, 3}), (std::vector<Vec>{{-0.5F, 3}, {9.5F, 3}}));
  EXPECT_EQ(wrapped_copies_of(board, {0, -8}), (std::vector<Vec>{{0, 0}, {10, 0}, {0, 8}, {10, 8}}));
  EXPECT_EQ(wrapped_copies_of({10, 8, false}, {0, 0}), (std::vector<Vec>{{0, 0}}));
}

TEST(SnakeStyle, TwentyEightSeatsDifferInColourOrPattern) {
  std::set<std::tuple<int, int, int, int>> styles;
  for (SeatId seat = 0; seat < 28; ++seat) {
    const SnakeStyle style = style_of(seat);
    styles.emplace(style.colour.red, style.colour.green, style.colour.blue, style.pattern);
  }
  EXPECT_EQ(styles.size(), 28);
}

}  // namespace
}  // namespace snakepit::client::gui
