#include "client/gui/paint/snake.hpp"

#include <gtest/gtest.h>

#include <set>

#include "client/gui/paint/labels.hpp"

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

TEST(SnakeStyle, AllSeatsDifferInColourOrPattern) {
  std::set<std::tuple<int, int, int, int>> styles;
  for (SeatId seat = 0; seat < kMaxSeats; ++seat) {
    const SnakeStyle style = style_of(numbered_look(seat));
    styles.emplace(style.colour.red, style.colour.green, style.colour.blue, style.pattern);
  }
  EXPECT_EQ(styles.size(), kMaxSeats);
}

TEST(Labels, StayInTheFrameAndOffWhatIsTakenOrAreLeftOut) {
  const Rect frame{0, 0, 200, 200};
  for (const Vec head : {Vec{10, 10}, {100, 190}, {190, 190}, {100, 100}}) {
    std::vector<Rect> taken{around(head, {20, 20})};
    Direction side = Direction::Down;
    while (const std::optional<Rect> area = place_label(head, 13, {50, 24}, frame, taken, side)) {
      EXPECT_EQ(overlap(*area, frame), *area);
      for (const Rect other : taken) ASSERT_EQ(overlap(*area, other).width * overlap(*area, other).height, 0);
      taken.push_back(*area);
    }
    EXPECT_GT(taken.size(), 1);
  }
}

}  // namespace
}  // namespace snakepit::client::gui
