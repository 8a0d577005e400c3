#include <gmock/gmock.h>

#include "client/bot/match/report_html.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::bot::match {
namespace {

using testing::HasSubstr;

TEST(ResultsFolder, KeepsNamesAsTextInFileNames) {
  const Scratch scratch;
  ResultsFolder(scratch / "out", {"../up", "é $x"})
      .write_game({7, 1, {0, 1}}, {{.sides = {{}, {}}}, "replay", {"", "log"}});
  EXPECT_EQ(contents_of(scratch / "out/replays/0007-___up-vs-é__x.replay"), "replay");
  EXPECT_EQ(contents_of(scratch / "out/logs/é__x-0007-b.log"), "log");
}

TEST(ResultsFolder, WritesNamesThatASpreadsheetKeeps) {
  const Scratch scratch;
  const std::vector<std::string> names{"007", "3-12", "Zoë"};
  const contest::Outcome won{contest::Ending::Played, 0, 9, {{}, {.place = 2}, {.place = 3}}};
  const std::vector<contest::PlayedGame> games{{{1, 1, {0, 1, 2}}, won}};
  ResultsFolder(scratch / "out", names).write_tables(contest::standings_of(names, games), games);
  for (const char* file : {"out/standings.csv", "out/games.csv"}) {
    EXPECT_THAT(contents_of(scratch / file),
                testing::AllOf(testing::StartsWith("\xEF\xBB\xBF"), HasSubstr(",'007,"), HasSubstr(",'3-12,"),
                               HasSubstr(",Zoë,")));
  }
}

TEST(ResultsFolder, ListsEachGameAsSoonAsItIsOver) {
  const Scratch scratch;
  ResultsFolder folder(scratch / "out", {"ann", "bob"});
  folder.write_game({2, 1, {1, 0}}, {{contest::Ending::Played, 0, 9, {{}, {.place = 2}}}});
  EXPECT_THAT(contents_of(scratch / "out/games.csv"),
              HasSubstr("a_place,b_place\n2,1,bob,ann,bob,played,9,"));
}

TEST(Report, KeepsNamesAsTextAndHoldsTheReplaysThatFit) {
  const Scratch scratch;
  const std::vector<std::string> names{"</script><!--", "/* The viewer. */"};
  ResultsFolder folder(scratch / "out", names);
  const contest::Outcome drawn{contest::Ending::Played, std::nullopt, 9, {{}, {}}};
  const std::vector<contest::PlayedGame> games{{{1, 1, {0, 1}}, drawn}, {{2, 1, {1, 0}}, drawn}};
  for (const contest::PlayedGame& game : games) folder.write_game(game.pairing, {drawn, "replay"});
  const std::string page = contest_report("title", contest::standings_of(names, games), games, folder, 10);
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
}  // namespace snakepit::client::bot::match
