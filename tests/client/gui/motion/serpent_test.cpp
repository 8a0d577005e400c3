#include <gtest/gtest.h>

#include <functional>

#include "client/gui/motion/stage.hpp"
#include "common/grid/random.hpp"
#include "tests/client/gui/puppet.hpp"

namespace snakepit::client::gui {
namespace {

constexpr int kFramesPerTick = 10;

// One snake, watched with no delay.
struct Rehearsal {
  View view;
  Stage stage;
  Time now{Seconds(1)};
  std::vector<Rib> ribs;

  Rehearsal(Board board, Cell head, int cells) : view(empty_view(board)) {
    add_snake(view, head, Direction::Right, cells);
    show();
  }

  const Serpent& serpent() const { return stage.serpents()[0]; }

  // The view as it stands is the next tick.
  void show(const std::function<void()>& each_frame = [] {}) {
    const Beat beat{.tick = ++view.tick, .due = now};
    stage.take(view, beat, now);
    for (int frame = 0; frame < kFramesPerTick; ++frame) {
      now += beat.period / kFramesPerTick;
      stage.advance(view, beat, {}, now);
      serpent().trace(8, ribs);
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

TEST(Swing, GoesInEqualArcsAndSettlesOnceTheCosinePassesTheMark) {
  for (const Direction turn : {Direction::Up, Direction::Down}) {
    const Vec target = vec(turn);
    Vec facing = vec(Direction::Right);
    int arcs = 0;
    for (Vec next = swung(facing, target); next != target; next = swung(facing, target), ++arcs) {
      ASSERT_NEAR(dot(facing, next), std::cos(kSwingArc), 1e-5);
      ASSERT_GT(dot(next, target), dot(facing, target));
      ASSERT_LE(dot(next, target), 0.98F);
      facing = next;
    }
    EXPECT_EQ(arcs, 13);
  }
}

TEST(Serpent, ItsHeadSwingsThroughATurnOverSeveralFrames) {
  Rehearsal play({30, 30}, {10, 10}, 5);
  play.go(Direction::Right);
  int between = 0;
  play.go(Direction::Down,
          [&] { between += play.serpent().facing().x > 0.1F && play.serpent().facing().y > 0.1F; });
  EXPECT_GE(between, 3);
  EXPECT_EQ(play.serpent().facing(), vec(Direction::Down));
}

TEST(Serpent, SwaysInsideItsCellsAndNeverBendsSharply) {
  Rehearsal play({256, 256}, {20, 128}, 14);
  Random random{7};
  float widest_sway = 0;
  for (int tick = 0; tick < 200; ++tick) {
    const Direction way = play.wander(random);
    std::deque<Cell> cells = play.view.snakes[0].body;
    cells.push_front(cells.front() + offset(way));
    play.go(way, [&] {
      for (std::size_t i = 1; i + 2 < play.ribs.size(); ++i) {
        const Rib& rib = play.ribs[i];
        for (const float side : {-1.F, 1.F}) {
          const Cell under = cell_under(rib.at + right_of(rib.forward) * (side * rib.half_width));
          ASSERT_NE(std::find(cells.begin(), cells.end(), under), cells.end()) << tick << " " << rib.along;
        }
        const float bend = dot(unit(play.ribs[i - 1].at - rib.at), unit(rib.at - play.ribs[i + 1].at));
        ASSERT_GT(bend, std::cos(kPi / 5)) << tick << " " << rib.along;
        if (rib.forward == vec(Direction::Right))
          widest_sway = std::max(widest_sway, std::abs(rib.at.y - std::round(rib.at.y)));
      }
    });
  }
  EXPECT_GT(widest_sway, 0.1F);
}

TEST(Serpent, TapersToItsTail) {
  const Rehearsal play({30, 30}, {20, 10}, 12);
  EXPECT_TRUE(std::is_sorted(play.ribs.rbegin(), play.ribs.rend(),
                             [](const Rib& a, const Rib& b) { return a.half_width < b.half_width; }));
  EXPECT_LT(play.ribs.back().half_width, play.ribs.front().half_width / 4);
  EXPECT_EQ(cell_under(play.ribs.back().at), (Cell{9, 10}));
}

TEST(Serpent, GlidesOnAcrossAWrappingEdge) {
  Rehearsal play({8, 8, true}, {5, 3}, 4);
  Vec last = play.serpent().head();
  for (int tick = 0; tick < 20; ++tick) {
    play.go(Direction::Right, [&] {
      ASSERT_NEAR(play.serpent().head().x - last.x, 0.1F, 0.03F);
      ASSERT_NEAR(play.ribs.front().at.x - play.ribs.back().at.x, 3.4F, 0.01F);
      last = play.serpent().head();
    });
  }
}

TEST(Serpent, ItsTailStaysPutWhileItGrowsAndAMealShowsAsALump) {
  Rehearsal play({30, 30}, {15, 10}, 12);
  play.go(Direction::Right);
  const float tail = play.ribs.back().at.x;
  const float slim = play.ribs.front().half_width;
  ++play.view.snakes[0].cells;
  play.view.happened.meals.push_back({0, Item::Fruit, {17, 10}});
  play.go(Direction::Right, [&] { ASSERT_NEAR(play.ribs.back().at.x, tail, 0.03F); });
  play.go(Direction::Right);
  const Rib& fattest = *std::max_element(play.ribs.begin(), play.ribs.end(), [](const Rib& a, const Rib& b) {
    return a.half_width < b.half_width;
  });
  EXPECT_GT(fattest.half_width, slim * 1.15F);
  EXPECT_EQ(cell_under(fattest.at), (Cell{17, 10}));
}

TEST(Serpent, ANewLifeAppearsInPlaceAndADeadOneIsGone) {
  Rehearsal play({30, 30}, {10, 10}, 3);
  play.go(Direction::Right);
  play.view.snakes.clear();
  add_snake(play.view, {4, 20}, Direction::Up, 1);
  play.show([&] { ASSERT_EQ(play.serpent().head(), (Vec{4, 20})); });
  EXPECT_EQ(play.serpent().facing(), vec(Direction::Up));
  play.view.snakes[0] = {};
  play.show();
  EXPECT_FALSE(play.serpent().present());
  EXPECT_TRUE(play.ribs.empty());
}

TEST(Serpent, ComesToRestOnItsCellWhenTheRoomStopsTicking) {
  Rehearsal play({30, 30}, {10, 10}, 3);
  const auto frames = [&](const Beat& beat) {
    for (int frame = 0; frame < 40; ++frame)
      play.stage.advance(play.view, beat, {.seat = 0}, play.now += Millis(15));
  };
  frames({.tick = play.view.tick, .due = play.now});
  EXPECT_NEAR(play.serpent().head().x, 10 + kReachTicks, 0.01);
  frames({.tick = play.view.tick});
  EXPECT_NEAR(play.serpent().head().x, 10, 0.01);
}

TEST(Course, ScrollsEvenlyThoughItsOriginMovesAColumnAtATime) {
  Rehearsal play({30, 20}, {10, 10}, 3);
  play.view.traits.scrolls = true;
  play.view.progress.scroll_ticks = 4;
  for (int tick = 0; tick < 24; ++tick) {
    play.view.happened.scrolled = tick % 4 == 0;
    play.view.board.origin += tick % 4 == 0 ? 1 : 0;
    float last = play.stage.origin();
    play.show([&] {
      const float moved = play.stage.origin() - std::exchange(last, play.stage.origin());
      if (tick < 4) return;
      ASSERT_NEAR(moved, 1.F / (4 * kFramesPerTick), 0.005F);
      ASSERT_NEAR(last, static_cast<float>(play.view.board.origin) + 0.5F, 0.51F);
    });
  }
}

}  // namespace
}  // namespace snakepit::client::gui
