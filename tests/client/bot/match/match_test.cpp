#include <gmock/gmock.h>

#include "client/bot/entries/entries.hpp"
#include "client/bot/match/report_html.hpp"
#include "common/contest/moves.hpp"
#include "common/contest/referee.hpp"
#include "tests/support/fake_view.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::bot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST(Ratings, AreOnTheEloScaleAndStayFinite) {
  // Three wins in four is 400 log10(3) = 190.8 points, with a deviation of 173.7 / sqrt(4000 * 3 / 16).
  const std::vector<Rating> pair = fit_ratings({{0, 3000}, {1000, 0}});
  EXPECT_NEAR(pair[0].value, 1595.4, 0.1);
  EXPECT_NEAR(pair[1].value, 1404.6, 0.1);
  EXPECT_NEAR(pair[0].margin, 1.96 * 6.343 / 2, 0.01);
  const std::vector<Rating> chain = fit_ratings({{0, 20, 20}, {0, 0, 20}, {0, 0, 0}});
  EXPECT_NEAR(chain[1].value, 1500, 0.01);
  EXPECT_THAT(chain[0].value, testing::AllOf(testing::Gt(1900), testing::Lt(2500)));
}

TEST(Referee, PlacesSnakesByHowLongTheyLastedAndForfeitsLast) {
  View view = fake_duel();
  add_snake(view, "cy", {{0, 0}, {1, 0}});
  add_snake(view, "di", {{3, 0}, {4, 0}});
  Referee referee(4, 100);
  const auto tick = [&](std::initializer_list<SeatId> dying) {
    ++view.tick;
    for (const SeatId seat : dying) view.snakes[seat].state = SnakeState::Dead;
    referee.follow(view);
    return referee.over();
  };
  EXPECT_FALSE(tick({}));
  referee.forfeit(0, "oops");
  EXPECT_FALSE(tick({1}));
  EXPECT_TRUE(tick({2, 3}));
  const Outcome outcome = referee.outcome();
  EXPECT_EQ(outcome.winner, std::nullopt);
  const auto place = [](int wanted) { return testing::Field(&Side::place, wanted); };
  EXPECT_THAT(outcome.sides, ElementsAre(place(4), place(3), place(1), place(1)));
}

TEST(LogLines, TellOfReversalsAndDeathsInTheBotsOwnTerms) {
  View view = fake_duel();
  EXPECT_EQ(play_move(view, 0, Direction::Left).log_line,
            "[went straight on] left is a reversal, so the snake went right");
  view.room.battlesnake = true;
  EXPECT_EQ(play_move(view, 0, Direction::Left).direction, Direction::Left);
  const Death death{.seat = 1, .cause = Cause::Snake, .killer = 0, .cell = {2, 1}};
  EXPECT_EQ(death_line(view, death, {}), "[died] went up into the body of ann at (2, 1)");
  EXPECT_EQ(death_line(view, death, {2}), "[died] went up into the body of ann at (2, 3)");
  EXPECT_EQ(Notation{2}.moment(40), "turn 38 (tick 40)");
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

TEST(Entries, ComeFromFoldersFilesUrlsAndStrategiesWithDistinctNames) {
  const Scratch folder;
  for (const char* file : {"b.LUA", "a.lua", "._a.lua", "notes.txt"}) folder.write(file, "");
  std::vector<std::string> names;
  for (const BotType& entry :
       read_entries({folder.path(), folder / "a.lua", "Greedy", "http://127.0.0.1:1/",
                     "mine=http://127.0.0.1:1", "cmd:./bot --at=http://x", "py=cmd:python3 bot.py"})) {
    names.push_back(entry.name);
  }
  EXPECT_THAT(names,
              ElementsAre("a", "b", "a-2", "greedy", "127.0.0.1:1", "mine", "./bot --at=http://x", "py"));
}

TEST(Entries, RefuseAMisspellingAnEmptyFolderAndAnEmptyCommand) {
  const Scratch empty;
  EXPECT_THROW(read_entries({"greedy", "gredy"}), std::invalid_argument);
  EXPECT_THROW(read_entries({"greedy", "wander", empty.path()}), std::invalid_argument);
  EXPECT_THROW(read_entries({"cmd: "}), std::invalid_argument);
}

TEST(ResultsFolder, KeepsNamesAsTextInFileNames) {
  const Scratch scratch;
  ResultsFolder(scratch / "out", {"../up", "é $x"}).write_game({7, 1, {0, 1}}, {{}, "replay", {"", "log"}});
  EXPECT_EQ(contents_of(scratch / "out/replays/0007-___up-vs-é__x.replay"), "replay");
  EXPECT_EQ(contents_of(scratch / "out/logs/é__x-0007-b.log"), "log");
}

TEST(Report, KeepsNamesAsTextAndHoldsTheReplaysThatFit) {
  const Scratch scratch;
  const std::vector<std::string> names{"</script><!--", "/* The viewer. */"};
  const ResultsFolder folder(scratch / "out", names);
  const Outcome drawn{Ending::Played, std::nullopt, 9, {{}, {}}};
  const std::vector<PlayedGame> games{{{1, 1, {0, 1}}, drawn}, {{2, 1, {1, 0}}, drawn}};
  for (const PlayedGame& game : games) folder.write_game(game.pairing, {drawn, "replay"});
  const std::string page = contest_report("title", standings_of(names, games), games, folder, 10);
  for (const char* part : {R"("name":"\u003c/script>\u003c!--")", R"("name":"/* The viewer. */")",
                           R"("number":1,"replay":"cmVwbGF5")", R"("file":"replays/0002-)"}) {
    EXPECT_NE(page.find(part), std::string::npos) << part;
  }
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
