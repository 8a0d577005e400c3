#include <gmock/gmock.h>

#include "common/contest/standings.hpp"

namespace snakepit::contest {
namespace {

using testing::HasSubstr;

// `wins[a][b]` is how often a beat b.
std::vector<std::vector<Rivalry>> rivalries_of(const std::vector<std::vector<int>>& wins) {
  std::vector<std::vector<Rivalry>> entries(wins.size());
  for (std::size_t a = 0; a < wins.size(); ++a) {
    for (std::size_t b = 0; b < wins.size(); ++b) {
      if (a != b) entries[a].push_back({b, {.above = wins[a][b], .below = wins[b][a]}});
    }
  }
  return entries;
}

TEST(Ratings, AddUpAlongAChainOfNeighbours) {
  std::vector<std::vector<Rivalry>> chain(10);
  for (std::size_t a = 0; a + 1 < chain.size(); ++a) {
    chain[a].push_back({a + 1, {.above = 300'000, .below = 100'000}});
    chain[a + 1].push_back({a, {.above = 100'000, .below = 300'000}});
  }
  const std::vector<Rating> ratings = fit_ratings(chain, 2);
  EXPECT_NEAR(ratings.front().value - ratings.back().value, 9 * 190.85, 0.5);
}

TEST(Ratings, OfOneEntryAgreeWithTheWholeFit) {
  const auto entries = rivalries_of({{0, 12, 19}, {8, 0, 15}, {1, 5, 0}});
  const std::vector<Rating> all = fit_ratings(entries, 2);
  const Rating one = fit_rating(entries[2], std::vector{all[0].value, all[1].value}, 2);
  EXPECT_NEAR(one.value, all[2].value, 0.01);
  EXPECT_NEAR(one.margin, all[2].margin, 0.01);
}

TEST(Ratings, AreOnTheEloScaleAndStayFinite) {
  // Three wins in four is 400 log10(3) = 190.8 points, with a deviation of 173.7 / sqrt(4000 * 3 / 16).
  const std::vector<Rating> pair = fit_ratings(rivalries_of({{0, 3000}, {1000, 0}}), 2);
  EXPECT_NEAR(pair[0].value, 1595.4, 0.1);
  EXPECT_NEAR(pair[1].value, 1404.6, 0.1);
  EXPECT_NEAR(pair[0].margin, 1.96 * 6.343 / 2, 0.01);
  const std::vector<Rating> chain = fit_ratings(rivalries_of({{0, 20, 20}, {0, 0, 20}, {0, 0, 0}}), 2);
  EXPECT_NEAR(chain[1].value, 1500, 0.01);
  EXPECT_THAT(chain[0].value, testing::AllOf(testing::Gt(1900), testing::Lt(2500)));
}

TEST(WilsonInterval, AgreesWithKnownValues) {
  EXPECT_NEAR(wilson_interval(81, 263).low, 0.2553, 1e-4);
  EXPECT_NEAR(wilson_interval(81, 263).high, 0.3662, 1e-4);
  EXPECT_NEAR(wilson_interval(0, 20).low, 0, 1e-9);
  EXPECT_NEAR(wilson_interval(0, 20).high, 0.1611, 1e-4);
}

TEST(Standings, CountWinsDrawsForfeitsAndTimeouts) {
  const std::vector<std::string> names{"broken", "蛇", "ann", "also broken"};
  const Side broken{.fatal_error = "a.lua:1: no"};
  const std::vector<PlayedGame> games{
      {{1, 1, {0, 1}}, {Ending::Forfeit, 1, 0, {{.fatal_error = broken.fatal_error, .place = 2}, {}}}},
      {{2, 1, {1, 2}}, {Ending::Played, 1, 9, {{.timeouts = 2, .place = 2}, {}}}},
      {{3, 1, {2, 1}}, {Ending::TickLimit, std::nullopt, 9, {{}, {}}}},
      {{4, 1, {0, 3}}, {Ending::Forfeit, std::nullopt, 0, {broken, broken}}},
  };
  const std::string table = standings_table(standings_of(names, games), 2);
  for (const char* start :
       {"rank  entry         wins  draws  losses  win rate  95% interval  forfeits  timeouts ",
        "   1  ann              1      1       0     50.0%      9 to 91%         0         0  1",
        "   1  蛇               1      1       1     33.3%      6 to 79%         0         2  1",
        "   3  also broken      0      0       1      0.0%      0 to 79%         1         0  1",
        "   4  broken           0      0       2      0.0%      0 to 66%         2         0  1",
        "\nalso broken forfeited: a.lua:1: no\nbroken forfeited: a.lua:1: no\nSome answers"}) {
    EXPECT_THAT(table, HasSubstr(start));
  }
}

}  // namespace
}  // namespace snakepit::contest
