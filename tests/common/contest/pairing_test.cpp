#include <gmock/gmock.h>

#include "common/contest/pairing.hpp"

namespace snakepit::contest {
namespace {

TEST(RoundRobin, PlaysEveryPairOnEverySeedFromBothSeats) {
  std::multiset<std::tuple<std::uint64_t, std::size_t, std::size_t>> games;
  for (const Pairing& game : schedule(4, 2, seeds_for(4, 2, 5), 10))
    games.emplace(game.seed, game.entries[0], game.entries[1]);
  EXPECT_EQ(games.size(), 4 * 3 * 3);
  for (const std::uint64_t seed : {10, 11, 12}) {
    for (std::size_t a = 0; a < 4; ++a) {
      for (std::size_t b = 0; b < 4; ++b) EXPECT_EQ(games.count({seed, a, b}), a == b ? 0 : 1);
    }
  }
}

TEST(Schedule, GivesEveryEntryEverySeatAndPairsMeetAboutEquallyOften) {
  for (const auto& [entries, seats] : {std::pair<std::size_t, std::size_t>{4, 4}, {5, 3}, {9, 8}, {30, 4}}) {
    const std::size_t seeds = seeds_for(entries, seats, 20);
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> seated;
    std::map<std::pair<std::size_t, std::size_t>, int> met;
    for (const Pairing& game : schedule(entries, seats, seeds, 1)) {
      EXPECT_EQ(std::set(game.entries.begin(), game.entries.end()).size(), seats);
      for (std::size_t seat = 0; seat < seats; ++seat) {
        ++seated[{game.entries[seat], seat}];
        for (std::size_t other = 0; other < seat; ++other)
          ++met[std::minmax(game.entries[seat], game.entries[other])];
      }
    }
    EXPECT_THAT(seated, testing::AllOf(testing::SizeIs(entries * seats),
                                       testing::Each(testing::Pair(testing::_, seeds))));
    EXPECT_EQ(met.size(), entries * (entries - 1) / 2);
    for (const auto& [pair, games] : met) EXPECT_NEAR(games, 21, 4) << entries << " entries";
  }
}

}  // namespace
}  // namespace snakepit::contest
