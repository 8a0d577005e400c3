#include "client/gui/motion/stick.hpp"

#include <gtest/gtest.h>

namespace snakepit::client::gui {
namespace {

std::vector<Direction> presses_of(std::initializer_list<Vec> tilts) {
  Stick stick;
  std::vector<Direction> presses;
  for (const Vec tilt : tilts) {
    if (const std::optional<Direction> way = stick.push(tilt)) presses.push_back(*way);
  }
  return presses;
}

TEST(Stick, PressesOnceForEachPush) {
  EXPECT_EQ(presses_of({{0.2F, 0}, {0.7F, 0}, {1, 0}, {0.5F, 0}, {1, 0}, {0, 0}, {1, 0}}),
            (std::vector{Direction::Right, Direction::Right}));
}

TEST(Stick, RollsFromOneDirectionToTheNextWithoutChatter) {
  EXPECT_EQ(presses_of({{1, 0}, {0.69F, -0.72F}, {0.72F, -0.69F}, {0.69F, -0.72F}, {0.4F, -0.9F}}),
            (std::vector{Direction::Right, Direction::Up}));
}

}  // namespace
}  // namespace snakepit::client::gui
