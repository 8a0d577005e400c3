#include <gtest/gtest.h>

#include <functional>

#include "client/gui/motion/board_animation.hpp"
#include "common/grid/random.hpp"
#include "tests/client/gui/fake_view.hpp"

namespace snakepit::client::gui {
namespace {

constexpr int kFramesPerTick = 10;

// One snake, watched with no delay.
struct Rehearsal {
  View view;
  BoardAnimation animation;
  Time now{Seconds(1)};
  std::vector<Section> sections;

  Rehearsal(Board board, Cell head, int cells) : view(empty_view(board)) {
    add_snake(view, head, Direction::Right, cells);
    show();
  }

  const SnakeAnimation& animated() const { return animation.snakes()[0]; }

  // The view as it stands is the next tick.
  void show(const std::function<void()>& each_frame = [] {}) {
    const TickTiming timing{.tick = ++view.tick, .due = now};
    animation.on_snapshot(view, timing, now);
    for (int frame = 0; frame < kFramesPerTick; ++frame) {
      now += timing.period / kFramesPerTick;
      animation.advance(view, timing, {}, now);
      animated().trace(8, sections);
      each_frame();
    }
    view.happened = {};
  }

  void go(
      Direction way, const std::function<void()>& each_frame = [] {}) {
    move_snake(view, 0, way);
    show(each_frame);
  }

  // Never left, so it cannot cross itself.
  Direction wander(Random& random) const {
    const Direction heading = view.snakes[0].heading;
    if (random.percent(40)) return heading;
    return heading != Direction::Right ? Direction::Right
           : random.percent(50)        ? Direction::Up
                                       : Direction::Down;
  }
};

Cell cell_under(Vec point) {
  return {static_cast<int>(std::lround(point.x)), static_cast<int>(std::lround(point.y))};
}

TEST(HeadTurn, GoesInEqualArcsAndSettlesOnceTheCosinePassesTheMark) {
  for (const Direction turn : {Direction::Up, Direction::Down}) {
    const Vec target = vec(turn);
    Vec facing = vec(Direction::Right);
    int arcs = 0;
    for (Vec next = turned_toward(facing, target); next != target;
         next = turned_toward(facing, target), ++arcs) {
      ASSERT_NEAR(dot(facing, next), std::cos(kTurnArc), 1e-5);
      ASSERT_GT(dot(next, target), dot(facing, target));
      ASSERT_LE(dot(next, target), 0.98F);
      facing = next;
    }
    EXPECT_EQ(arcs, 13);
  }
}

TEST(SnakeAnimation, ItsHeadSwingsThroughATurnOverSeveralFrames) {
  Rehearsal play({30, 30}, {10, 10}, 5);
  play.go(Direction::Right);
  int between = 0;
  play.go(Direction::Down,
          [&] { between += play.animated().facing().x > 0.1F && play.animated().facing().y > 0.1F; });
  EXPECT_GE(between, 3);
  EXPECT_EQ(play.animated().facing(), vec(Direction::Down));
}

TEST(SnakeAnimation, SwaysInsideItsCellsAndNeverBendsSharply) {
  Rehearsal play({256, 256}, {20, 128}, 14);
  Random random{7};
  float widest_sway = 0;
  for (int tick = 0; tick < 200; ++tick) {
    const Direction way = play.wander(random);
    std::deque<Cell> cells = play.view.snakes[0].body;
    cells.push_front(cells.front() + offset(way));
    play.go(way, [&] {
      for (std::size_t i = 1; i + 2 < play.sections.size(); ++i) {
        const Section& section = play.sections[i];
        for (const float side : {-1.F, 1.F}) {
          const Cell under = cell_under(section.at + right_of(section.forward) * (side * section.half_width));
          ASSERT_NE(std::find(cells.begin(), cells.end(), under), cells.end())
              << tick << " " << section.along;
        }
        const float bend =
            dot(unit(play.sections[i - 1].at - section.at), unit(section.at - play.sections[i + 1].at));
        ASSERT_GT(bend, std::cos(kPi / 5)) << tick << " " << section.along;
        if (section.forward == vec(Direction::Right))
          widest_sway = std::max(widest_sway, std::abs(section.at.y - std::round(section.at.y)));
      }
    });
  }
  EXPECT_GT(widest_sway, 0.1F);
}

TEST(SnakeAnimation, TapersToItsTail) {
  const Rehearsal play({30, 30}, {20, 10}, 12);
  EXPECT_TRUE(std::is_sorted(play.sections.rbegin(), play.sections.rend(),
                             [](const Section& a, const Section& b) { return a.half_width < b.half_width; }));
  EXPECT_LT(play.sections.back().half_width, play.sections.front().half_width / 4);
  EXPECT_EQ(cell_under(play.sections.back().at), (Cell{9, 10}));
}

TEST(SnakeAnimation, GlidesOnAcrossAWrappingEdge) {
  Rehearsal play({8, 8, true}, {5, 3}, 4);
  Vec last = play.animated().head();
  for (int tick = 0; tick < 20; ++tick) {
    play.go(Direction::Right, [&] {
      ASSERT_NEAR(play.animated().head().x - last.x, 0.1F, 0.03F);
      ASSERT_NEAR(play.sections.front().at.x - play.sections.back().at.x, 3.4F, 0.01F);
      last = play.animated().head();
    });
  }
}

TEST(SnakeAnimation, ItsTailStaysPutWhileItGrowsAndAMealShowsAsALump) {
  Rehearsal play({30, 30}, {15, 10}, 12);
  play.go(Direction::Right);
  const float tail = play.sections.back().at.x;
  const float slim = play.sections.front().half_width;
  ++play.view.snakes[0].cells;
  play.view.happened.meals.push_back({0, Item::Fruit, {17, 10}});
  play.go(Direction::Right, [&] { ASSERT_NEAR(play.sections.back().at.x, tail, 0.03F); });
  play.go(Direction::Right);
  const Section& fattest =
      *std::max_element(play.sections.begin(), play.sections.end(),
                        [](const Section& a, const Section& b) { return a.half_width < b.half_width; });
  EXPECT_GT(fattest.half_width, slim * 1.15F);
  EXPECT_EQ(cell_under(fattest.at), (Cell{17, 10}));
}

TEST(SnakeAnimation, ANewLifeAppearsInPlaceAndADeadOneIsGone) {
  Rehearsal play({30, 30}, {10, 10}, 3);
  play.go(Direction::Right);
  play.view.snakes.clear();
  add_snake(play.view, {4, 20}, Direction::Up, 1);
  play.show([&] { ASSERT_EQ(play.animated().head(), (Vec{4, 20})); });
  EXPECT_EQ(play.animated().facing(), vec(Direction::Up));
  play.view.snakes[0] = {};
  play.show();
  EXPECT_FALSE(play.animated().present());
  EXPECT_TRUE(play.sections.empty());
}

void add_warp(View& view, Cell mouth, Cell exit) {
  view.tiles[mouth].ground = Ground::Warp;
  view.warps.push_back({mouth, 0, std::array{exit, exit, exit, exit}});
}

TEST(SnakeAnimation, GoesIntoAWarpAndOutOfItsExitWithNothingBetween) {
  Rehearsal play({30, 30}, {10, 10}, 5);
  add_warp(play.view, {12, 10}, {20, 25});
  bool was_at_both_ends = false;
  const auto check = [&] {
    for (const Section& section : play.sections) {
      const Cell cell = cell_under(section.at);
      ASSERT_TRUE((cell.y == 10 && cell.x <= 12) || (cell.y == 25 && cell.x >= 19))
          << cell.x << "," << cell.y;
    }
    was_at_both_ends |= play.sections.front().at.y > 20 && play.sections.back().at.y < 20;
  };
  for (int tick = 0; tick < 3; ++tick) play.go(Direction::Right, check);
  EXPECT_TRUE(was_at_both_ends);
  // As for someone who joins now.
  play.animation = {};
  play.show(check);
  EXPECT_EQ(cell_under(play.animated().head()), (Cell{21, 25}));
  EXPECT_EQ(cell_under(play.sections.back().at), (Cell{9, 10}));
}

TEST(SnakeAnimation, YourOwnHeadIsDrawnAheadThroughAWarp) {
  Rehearsal play({30, 30}, {10, 10}, 3);
  add_warp(play.view, {12, 10}, {20, 25});
  play.go(Direction::Right);
  const TickTiming timing{.tick = play.view.tick, .due = play.now};
  for (int frame = 0; frame < 40; ++frame)
    play.animation.advance(play.view, timing, {.seat = 0}, play.now += Millis(15));
  EXPECT_EQ(cell_under(play.animated().head()), (Cell{20, 25}));
}

TEST(SnakeAnimation, ComesToRestOnItsCellWhenTheRoomStopsTicking) {
  Rehearsal play({30, 30}, {10, 10}, 3);
  const auto frames = [&](const TickTiming& timing) {
    for (int frame = 0; frame < 40; ++frame)
      play.animation.advance(play.view, timing, {.seat = 0}, play.now += Millis(15));
  };
  frames({.tick = play.view.tick, .due = play.now});
  EXPECT_NEAR(play.animated().head().x, 10 + kMinReachTicks, 0.01);
  frames({.tick = play.view.tick});
  EXPECT_NEAR(play.animated().head().x, 10, 0.01);
}

TEST(Course, ScrollsEvenlyThoughItsOriginMovesAColumnAtATime) {
  Rehearsal play({30, 20}, {10, 10}, 3);
  play.view.traits.scrolls = true;
  play.view.progress.scroll_ticks = 4;
  for (int tick = 0; tick < 24; ++tick) {
    play.view.happened.scrolled = tick % 4 == 0;
    play.view.board.origin += tick % 4 == 0 ? 1 : 0;
    float last = play.animation.origin();
    play.show([&] {
      const float moved = play.animation.origin() - std::exchange(last, play.animation.origin());
      if (tick < 4) return;
      ASSERT_NEAR(moved, 1.F / (4 * kFramesPerTick), 0.005F);
      ASSERT_NEAR(last, static_cast<float>(play.view.board.origin) + 0.5F, 0.51F);
    });
  }
}

}  // namespace
}  // namespace snakepit::client::gui
