#include <gtest/gtest.h>

#include "tests/client/gui/motion/simulated_game.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Conditions kWifi{.round_trip = Millis(120), .jitter = Millis(30)};
constexpr Conditions kLan{.round_trip = Millis(2), .jitter = Millis(1)};

TEST(Control, NineteenTurnsInTwentyHappenInTheCellAhead) {
  for (const Conditions& conditions : {
           kWifi,
           kLan,
           Conditions{.round_trip = Millis(120), .jitter = Millis(60)},
           Conditions{.round_trip = Millis(120), .jitter = Millis(30), .frame = Micros(6944)},
       }) {
    EXPECT_GE(accurate_turns(conditions, 300), 285) << conditions.round_trip.count() << " ms";
  }
}

TEST(Control, TwoQuickTurnsAreDrawnAsTheServerPlaysThem) {
  SimulatedGame table({.round_trip = Millis(200), .jitter = Millis(10)});
  const Vec start = table.drawn().head();
  for (const Direction key : {Direction::Up, Direction::Left}) {
    table.press(key);
    table.next_frame();
  }
  for (int frame = 0; frame < 60; ++frame) {
    table.next_frame();
    ASSERT_LT(table.drawn().head().x, std::ceil(start.x) + 0.1F);
    ASSERT_GT(table.drawn().head().y, start.y - 1.1F);
  }
  EXPECT_EQ(table.known().heading, Direction::Left);
}

TEST(Control, TheHeadWaitsInFrontOfAWallUntilTheServerDecides) {
  SimulatedGame table({.round_trip = Millis(250), .wrap = false});
  float furthest = 0;
  for (int frame = 0; frame < 600 && table.drawn().present(); ++frame) {
    furthest = std::max(furthest, table.drawn().head().x);
    table.next_frame();
  }
  EXPECT_EQ(table.known().state, SnakeState::Dead);
  EXPECT_NEAR(furthest, 63, 0.01);
}

TEST(Control, ALateTurnIsCorrectedWithoutAJumpAndReported) {
  SimulatedGame table({.round_trip = Millis(90), .jitter = Millis(10)});
  EXPECT_EQ(table.lag(), std::nullopt);
  table.stall_uplink(Millis(260));
  table.press(Direction::Down);
  for (int frame = 0; frame < 60; ++frame) {
    const Vec before = table.drawn().head();
    table.next_frame();
    ASSERT_LT(length(table.drawn().head() - before), 0.4F) << frame;
  }
  EXPECT_NEAR(table.drawn().head().x, table.last_turn_cell().x, 0.01);
  EXPECT_EQ(table.lag(), Lag::LateTurn);
}

TEST(Lag, NamesWhatIsWrongWithTheLinkWhileItLasts) {
  EXPECT_EQ(SimulatedGame({.round_trip = Millis(200)}).lag(), Lag::Slow);
  SimulatedGame unsteady({.round_trip = Millis(100), .jitter = Millis(100)});
  unsteady.run_for(Seconds(8));
  EXPECT_EQ(unsteady.lag(), Lag::Unsteady);

  SimulatedGame table(kLan);
  for (int turn = 0; turn < 20; ++turn) {
    turns_in_next_cell(table);
    ASSERT_EQ(table.lag(), std::nullopt);
  }
  table.stall(Millis(500));
  table.run_for(Millis(400));
  EXPECT_EQ(table.lag(), Lag::LateSnapshots);
  table.run_for(Seconds(12));
  EXPECT_EQ(table.lag(), std::nullopt);
}

TEST(Control, TheEyesAnswerAKeyOnTheNextFrameAndTheSnakeWaitsForTheServer) {
  SimulatedGame table({});
  table.press(Direction::Up);
  table.next_frame();
  EXPECT_EQ(table.drawn().gaze(), vec(Direction::Up));
  EXPECT_EQ(table.known().heading, Direction::Right);
}

// A frame at the game's own speed moves a head by a ninth of a cell.
constexpr float kEvenStride = 16.667F / 150;

TEST(Smoothness, JitterNeverHaltsOrHurriesASnake) {
  SimulatedGame table(kWifi);
  for (int frame = 0; frame < 3000; ++frame) {
    const Vec own = table.drawn().head();
    const double others = table.others_position();
    table.next_frame();
    ASSERT_NEAR(length(table.drawn().head() - own), kEvenStride, kEvenStride / 3) << frame;
    ASSERT_NEAR(table.others_position() - others, kEvenStride, kEvenStride / 2) << frame;
  }
}

TEST(Smoothness, ALateSnapshotBringsAWaitAndNoJump) {
  for (const int late_ms : {40, 120, 300, 800}) {
    SimulatedGame table({.seed = static_cast<std::uint64_t>(late_ms)});
    table.stall(Millis(late_ms));
    table.press(Direction::Down);
    for (int frame = 0; frame < 150; ++frame) {
      const Vec own = table.drawn().head();
      const double others = table.others_position();
      table.next_frame();
      ASSERT_LT(length(table.drawn().head() - own), 0.4F) << late_ms << " ms, frame " << frame;
      ASSERT_GE(table.drawn().behind(), -kMaxReachTicks);
      ASSERT_GE(table.others_position(), others);
      ASSERT_LT(table.others_position() - others, 2.1F * kEvenStride);
      ASSERT_LE(table.others_position(), table.known_tick());
    }
    EXPECT_GT(table.others_position(), table.known_tick() - 1.5) << "it has caught up";
  }
}

}  // namespace
}  // namespace snakepit::client::gui
