// play and watch against a real server.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/e2e/bot/bot_process.hpp"

namespace snakepit::client::bot {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string last_board(const Process& watcher) {
  const std::vector<std::string> lines = whole_lines(watcher.output());
  return lines.empty() ? "" : lines.back();
}

bool board_comes_to(const Process& watcher, const testing::Matcher<std::string>& matcher) {
  return eventually([&] { return matcher.Matches(last_board(watcher)); });
}

void expect_every_tick_once(const Process& watcher, bool gaps_allowed) {
  const std::vector<std::string> lines = whole_lines(watcher.output());
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const int step = number_after(lines[i], "\"tick\":") - number_after(lines[i - 1], "\"tick\":");
    ASSERT_TRUE(gaps_allowed ? step >= 1 : step == 1) << lines[i - 1] << "\n" << lines[i];
  }
}

TEST(Play, DailyRefusesRoomSettings) {
  BotProcess bot({"play", "--daily", "--mode", "duel"});
  EXPECT_NE(bot.wait(), 0);
  EXPECT_TRUE(bot.says("--daily takes no room settings"));
}

TEST(Play, DailyMakesOneRunAndReportsIt) {
  const Server server({"--house-bots", "0"});
  // It never turns, so it is soon out.
  BotProcess bot(
      {"play", server.address(), "--daily", "--command", "while read -r line; do echo right; done"});
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_THAT(bot.output(), HasSubstr(", run 1 of 3, distance "));
}

TEST(Play, BotsEatWhileWatchedAndLeaveOnASignal) {
  const Server server({"--no-store", "--house-bots", "0"});
  BotProcess watcher({"watch", server.address(), "--room", "pit"});
  BotProcess stayer({"play", server.address(), "--room", "pit", "--tick-ms", "10", "--name", "stayer"});
  ASSERT_TRUE(stayer.says("plays in room pit"));
  BotProcess bots(
      {"play", server.address(), "--room", "pit", "--count", "2", "--name", "é", "--strategy", "greedy"});
  ASSERT_TRUE(board_comes_to(watcher, AllOf(HasSubstr("é-1"), HasSubstr("é-2"), HasSubstr("\"score\":20"))));
  bots.signal(SIGTERM);
  EXPECT_EQ(bots.wait(), 0);
  EXPECT_THAT(whole_lines(bots.output()), ElementsAre(HasSubstr("é-1: moves"), HasSubstr("é-2: moves")));
  ASSERT_TRUE(board_comes_to(watcher, Not(HasSubstr("é"))));
  EXPECT_THAT(watcher.output(), Not(HasSubstr("\"away\":true")));
  expect_every_tick_once(watcher, false);
}

TEST(Play, IsReadyInAHeldRoomAndRespawns) {
  const Server server({"--no-store", "--house-bots", "0"});
  const Scratch folder;
  const std::string script = folder.write("straight.lua", R"(
    local lives, last = 0, -9
    function move(board)
      if board.tick > last + 1 then lives = lives + 1 print("life " .. lives) end
      last = board.tick
    end)");
  BotProcess bot({"play", server.address(), "--room", "r", "--hold", "--contest", "--tick-ms", "5000",
                  "--script", script});
  ASSERT_TRUE(bot.says("life 3"));
  bot.signal(SIGINT);
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_GE(number_after(bot.output(), "deaths "), 2);
}

TEST(Play, ABrokenScriptCostsOnlyItsBot) {
  const Server server({"--no-store", "--house-bots", "0"});
  const Scratch folder;
  const std::string script = folder.write("half.lua", R"(function move(board)
      while board.you.name == "b-1" do end
      if board.tick > 60 and #board.snakes == 1 then print("playing on") end
    end)");
  BotProcess bots(
      {"play", server.address(), "--tick-ms", "10", "--count", "2", "--name", "b", "--script", script});
  ASSERT_TRUE(bots.says("b-1 is out: " + script + ":2: stopped after"));
  ASSERT_TRUE(bots.says("playing on"));
  bots.signal(SIGTERM);
  EXPECT_EQ(bots.wait(), 1);
}

TEST(Play, StartsAServerAndLogsTheLinkAndEachDeath) {
  const Scratch folder;
  BotProcess bot({"play", "--local", "--mode", "duel", "--tick-ms", "10", "--script",
                  folder.write("my.lua", "function move() end")});
  EXPECT_TRUE(bot.says("[died] went ")) << bot.errors();
  EXPECT_THAT(bot.errors(), testing::ContainsRegex("Watch at http://127.0.0.1:[0-9]+/r/bots.watch\n"));
}

TEST(Play, EachRefusalIsOneLine) {
  Server server({"--house-bots", "0"});
  BotProcess first({"play", server.address(), "--room", "one", "--seats", "1", "--name", "mine"});
  ASSERT_TRUE(first.says("plays in room"));
  const auto refusal = [&](Arguments flags) {
    flags.insert(flags.begin(), {"play", server.address()});
    BotProcess refused(flags);
    EXPECT_THAT(refused.wait(), testing::AnyOf(1, 2));
    return whole_lines(refused.errors());
  };
  EXPECT_THAT(refusal({"--name", "mine"}), ElementsAre(HasSubstr("name")));
  EXPECT_THAT(refusal({"--room", "one", "--count", "3"}), ElementsAre(HasSubstr("full")));
  EXPECT_THAT(refusal({"--mode", "chess"}), ElementsAre(HasSubstr("classic")));
  EXPECT_THAT(refusal({"--strategy", "best"}), ElementsAre(HasSubstr("wander, greedy, survivor")));
  EXPECT_THAT(refusal({"--script", "none.lua"}), ElementsAre(HasSubstr("none.lua")));
  server.kill();
  EXPECT_THAT(refusal({"--count", "3"}), ElementsAre(HasSubstr("Cannot connect")));
}

TEST(Play, StopsWhenItsTimeIsUp) {
  const Server server({"--no-store"});
  BotProcess bot({"play", server.address(), "--seconds", "1"});
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_THAT(bot.output(), testing::MatchesRegex("survivor-[0-9a-f]{5}: moves .*"));
}

TEST(Watch, EndsAfterItsTicksOrWhenThePipeCloses) {
  const Server server({"--no-store"});
  BotProcess bot({"play", server.address(), "--room", "r", "--tick-ms", "10"});
  BotProcess counted({"watch", server.address(), "--room", "r", "--ticks", "7"});
  EXPECT_EQ(counted.wait(), 0);
  EXPECT_EQ(whole_lines(counted.output()).size(), 7);
  Process piped({"bash", "-o", "pipefail", "-c", R"("$0" watch "$1" --room r | head -n 2)",
                 built("snakepit-bot"), server.address()});
  EXPECT_EQ(piped.wait(), 0);
  EXPECT_EQ(whole_lines(piped.output()).size(), 2);
  EXPECT_EQ(piped.errors(), "");
}

TEST(Reconnect, PlayAndWatchGoOnAfterTheServerIsKilled) {
  Server server({"--house-bots", "0"});
  BotProcess bot(
      {"play", server.address(), "--room", "r", "--mode", "wrap", "--tick-ms", "10", "--name", "b"});
  BotProcess watcher({"watch", server.address(), "--room", "r"});
  ASSERT_TRUE(watcher.prints("\"total\":2"));
  server.kill();
  ASSERT_TRUE(bot.says("Reconnecting") && watcher.says("Reconnecting"));
  const int total = number_after(last_board(watcher), "\"total\":");
  const std::size_t seen = whole_lines(watcher.output()).size();
  server.restart();
  ASSERT_TRUE(bot.says("Reconnected") && watcher.says("Reconnected"));
  ASSERT_TRUE(eventually([&] { return number_after(last_board(watcher), "\"total\":") >= total + 2; }));
  EXPECT_GE(number_after(whole_lines(watcher.output()).at(seen), "\"total\":"), total);
  EXPECT_THAT(last_board(watcher), AllOf(HasSubstr(R"("name":"b","seat":0)"), Not(HasSubstr("\"seat\":1"))));
  EXPECT_THAT(watcher.errors(), Not(HasSubstr("went back")));
  expect_every_tick_once(watcher, true);
}

}  // namespace
}  // namespace snakepit::client::bot
