#include "client/gui/motion/camera.hpp"

#include <gtest/gtest.h>

namespace snakepit::client::gui {
namespace {

constexpr Rect kSpace{10, 50, 800, 600};
constexpr Zoom kZoom{14, 20, 56};
constexpr Rect kLargeBoard{-0.5F, -0.5F, 200, 200};
constexpr Elapsed kOneFrame{1.F / 60};

TEST(Camera, ShowsAllOfABoardThatFitsOnWholePixels) {
  const Viewport viewport = Camera().aim({-0.5F, -0.5F, 30, 20}, kSpace, kZoom, Vec{29, 19}, kOneFrame);
  EXPECT_EQ(viewport.frame, (Rect{20, 90, 780, 520}));
  EXPECT_EQ(viewport.pixels({0, 0}), (Rect{20, 90, 26, 26}));
}

TEST(Camera, FollowsAHeadOnALargeBoardWithoutAJolt) {
  Camera camera;
  Viewport viewport = camera.aim(kLargeBoard, kSpace, kZoom, Vec{100, 100}, kOneFrame);
  EXPECT_EQ(viewport.pixel({100, 100}), kSpace.centre());
  for (int frame = 0; frame < 120; ++frame) {
    const Vec before = viewport.zero;
    viewport = camera.aim(kLargeBoard, kSpace, kZoom, Vec{110, 100}, kOneFrame);
    ASSERT_LE(length(viewport.zero - before), viewport.cell);
  }
  EXPECT_EQ(viewport.pixel({110, 100}), kSpace.centre());
  EXPECT_EQ(camera.aim(kLargeBoard, kSpace, kZoom, std::nullopt, kOneFrame).zero, viewport.zero);
}

TEST(Camera, StopsAtTheBoardsEdges) {
  const Viewport viewport = Camera().aim(kLargeBoard, kSpace, kZoom, Vec{1, 199}, kOneFrame);
  EXPECT_EQ(viewport.pixels({0, 199}).x, kSpace.x);
  EXPECT_EQ(viewport.pixels({0, 199}).bottom(), kSpace.bottom());
}

}  // namespace
}  // namespace snakepit::client::gui
