#include <gmock/gmock.h>

#include "client/bot/match/entries.hpp"
#include "client/bot/match/results_folder.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::bot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(RoundRobin, PlaysEveryPairOnEverySeedFromBothSeats) {
  std::multiset<std::tuple<std::uint64_t, std::size_t, std::size_t>> games;
  for (const Pairing& game : round_robin(4, 3, 10))
    games.emplace(game.seed, game.entries[0], game.entries[1]);
  EXPECT_EQ(games.size(), 4 * 3 * 3);
  for (const std::uint64_t seed : {10, 11, 12}) {
    for (std::size_t a = 0; a < 4; ++a) {
      for (std::size_t b = 0; b < 4; ++b) EXPECT_EQ(games.count({seed, a, b}), a == b ? 0 : 1);
    }
  }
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
      {{1, 1, {0, 1}}, {Ending::Forfeit, 1, 0, {broken, {}}}},
      {{2, 1, {1, 2}}, {Ending::Played, 1, 9, {Side{.timeouts = 2}, {}}}},
      {{3, 1, {2, 1}}, {Ending::TickLimit, std::nullopt, 9}},
      {{4, 1, {0, 3}}, {Ending::Forfeit, std::nullopt, 0, {broken, broken}}},
  };
  EXPECT_THAT(
      standings_table(standings_of(names, games)),
      testing::StartsWith(
          "rank  entry         wins  draws  losses  win rate  95% interval  forfeits  timeouts\n"
          "   1  ann              1      1       0     50.0%      9 to 91%         0         0\n"
          "   1  蛇               1      1       1     33.3%      6 to 79%         0         2\n"
          "   3  also broken      0      0       1      0.0%      0 to 79%         1         0\n"
          "   4  broken           0      0       2      0.0%      0 to 66%         2         0\n"
          "\nalso broken forfeited: a.lua:1: no\nbroken forfeited: a.lua:1: no\nSome answers were late"));
}

TEST(Entries, ComeFromFoldersFilesUrlsAndStrategiesWithDistinctNames) {
  const Scratch folder;
  for (const char* file : {"b.LUA", "a.lua", "._a.lua", "notes.txt"}) folder.write(file, "");
  std::vector<std::string> names;
  for (const BotType& entry : read_entries(
           {folder.path(), folder / "a.lua", "Greedy", "http://127.0.0.1:1/", "mine=http://127.0.0.1:1"})) {
    names.push_back(entry.name);
  }
  EXPECT_THAT(names, ElementsAre("a", "b", "a-2", "greedy", "127.0.0.1:1", "mine"));
}

TEST(Entries, RefuseAMisspellingAnEmptyFolderAndALoneEntry) {
  const Scratch empty;
  EXPECT_THROW(read_entries({"greedy", "gredy"}), std::invalid_argument);
  EXPECT_THROW(read_entries({"greedy", "wander", empty.path()}), std::invalid_argument);
  EXPECT_THROW(read_entries({"greedy"}), std::invalid_argument);
}

TEST(ResultsFolder, KeepsNamesAsTextInCsvAndFileNames) {
  EXPECT_EQ(csv_field("plain"), "plain");
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field(R"(a,"b")"), R"("a,""b""")");
  const Scratch scratch;
  ResultsFolder(scratch / "out", {"../up", "é $x"}).write_game({7, 1, {0, 1}}, {{}, "replay", {"", "log"}});
  EXPECT_EQ(contents_of(scratch / "out/replays/0007-___up-vs-é__x.replay"), "replay");
  EXPECT_EQ(contents_of(scratch / "out/logs/é__x-0007-b.log"), "log");
}

TEST(ResultsFolder, LeavesEarlierResultsAlone) {
  const Scratch folder;
  folder.write("games.csv", "earlier");
  EXPECT_THAT([&] { ResultsFolder(folder.path(), {}).write_tables({}, {}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("is not empty")));
  EXPECT_EQ(contents_of(folder / "games.csv"), "earlier");
}

}  // namespace
}  // namespace snakepit::client::bot
