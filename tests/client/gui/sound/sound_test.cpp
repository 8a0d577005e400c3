#include "client/gui/sound/sound.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/client/gui/fake_view.hpp"

namespace snakepit::client::gui {
namespace {

TEST(Sounds, EachIsItsOwnAndIsAudibleShortAndFreeOfClicks) {
  std::set<std::vector<std::int16_t>> all;
  for (std::size_t cue = 0; cue < kCueCount; ++cue) {
    const std::vector<std::int16_t> samples = synthesize(static_cast<Cue>(cue));
    ASSERT_GT(samples.size(), kSampleRate / 10) << cue;
    EXPECT_LT(samples.size(), kSampleRate * 3 / 2) << cue;
    EXPECT_GT(*std::max_element(samples.begin(), samples.end()), 5000) << cue;
    EXPECT_EQ(samples.front(), 0) << cue;
    EXPECT_EQ(samples.back(), 0) << cue;
    all.insert(samples);
  }
  EXPECT_EQ(all.size(), kCueCount);
}

class Cues : public testing::Test {
 protected:
  Cues() {
    add_snake(view_, {5, 5}, Direction::Right, 3);
    add_snake(view_, {5, 8}, Direction::Right, 3);
  }

  // What seat 0 hears at full volume.
  std::vector<Cue> loud(const TickEvents& happened, SnakeState before = SnakeState::Alive) {
    view_.happened = happened;
    std::vector<Cue> cues;
    const Volumes volumes = cues_of(view_, 0, before);
    for (std::size_t cue = 0; cue < kCueCount; ++cue) {
      if (volumes[cue] == 1) cues.push_back(static_cast<Cue>(cue));
    }
    return cues;
  }

  View view_ = empty_view({20, 20});
};

TEST_F(Cues, ComeFromWhatHappenedToYou) {
  EXPECT_TRUE(loud({}).empty());
  EXPECT_EQ(loud({.meals = {{0, Item::Fruit}}}), std::vector{Cue::Eat});
  EXPECT_EQ(loud({.meals = {{0, Item::Gem}}}), std::vector{Cue::Gem});
  EXPECT_EQ(loud({.meals = {{0, Item::Poison}}}), std::vector{Cue::Poison});
  EXPECT_EQ(loud({.shed = SeatSet{1}}), std::vector{Cue::Shed});
  EXPECT_EQ(loud({.deaths = {{0, Cause::Wall}}}), std::vector{Cue::Death});
  EXPECT_EQ(loud({.deaths = {{0, Cause::Filled}}}), std::vector{Cue::Win});
  EXPECT_EQ(loud({}, SnakeState::Starting), std::vector{Cue::Go});
}

TEST_F(Cues, MarkEachChangeOfTheCharmAndOfTheRoundOnce) {
  view_.progress.charm = Charm::Warning;
  EXPECT_EQ(loud({.charm_changed = true}), std::vector{Cue::Warning});
  view_.progress.charm = Charm::Active;
  EXPECT_EQ(loud({.charm_changed = true}), std::vector{Cue::Charm});
  view_.progress.winner = 0;
  EXPECT_EQ(loud({.phase_changed = true}), std::vector{Cue::Win});
  EXPECT_TRUE(loud({}).empty());
}

TEST_F(Cues, AreFaintForOtherSnakes) {
  EXPECT_TRUE(loud({.meals = {{1, Item::Fruit}}}).empty());
  EXPECT_GT(cues_of(view_, 0, SnakeState::Alive)[static_cast<std::size_t>(Cue::Eat)], 0);
}

}  // namespace
}  // namespace snakepit::client::gui
