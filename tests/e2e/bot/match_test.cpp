// match, with the server that it starts and with one that it is given.
#include <gmock/gmock.h>

#include <csignal>

#include "client/replay/replay_player.hpp"
#include "tests/e2e/bot/bot_process.hpp"

namespace snakepit::client::bot {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// With a deadline that a busy machine will not miss.
std::string table_of(Arguments arguments, const std::string& out) {
  arguments.insert(arguments.begin(), {"match", "--tick-ms", "5000", "--out", out});
  BotProcess match(arguments);
  EXPECT_EQ(match.wait(), 0) << match.errors();
  return match.output();
}

TEST(Match, GivesTheSameResultsForTheSameSeedWhereverItIsPlayed) {
  const Scratch folder;
  const std::string fickle = folder.write("fickle.lua", R"(function move(board)
    for direction in pairs{up = 1, down = 1, left = 1, right = 1} do
      if not board.blocked(board.step(board.you.head, direction)) and math.random(9) > 1 then return direction end
    end
  end)");
  const auto games_with = [&](const std::string& out, Arguments flags) {
    flags.insert(flags.end(), {example_script("hungry.lua"), fickle, "wander", "--games", "4"});
    const std::string table = table_of(flags, folder / out);
    return table + contents_of(folder / (out + "/games.csv"));
  };
  const Server server({"--no-store"});
  const std::string first = games_with("first", {"--seed", "5", "--jobs", "1"});
  EXPECT_EQ(whole_lines(contents_of(folder / "first/games.csv")).size(), 1 + 3 * 4);
  EXPECT_EQ(games_with("again", {"--seed", "5", "--jobs", "3", "--server", server.address()}), first);
}

TEST(Match, SwapsStartsAndLogsPrintsByTick) {
  const Scratch folder;
  const std::string source = "function move(b) print(b.you.head.x, b.you.head.y) end";
  table_of({folder.write("x.lua", source), folder.write("y.lua", source), "--games", "2"}, folder / "out");
  const auto log = [&](const std::string& name) {
    return contents_of(folder / ("out/logs/" + name + ".log"));
  };
  EXPECT_THAT(log("x-0001-a"), testing::ContainsRegex("^tick [0-9]+: [0-9]+ [0-9]+\n"));
  EXPECT_EQ(log("x-0001-a"), log("y-0002-a"));
  EXPECT_EQ(log("y-0001-b"), log("x-0002-b"));
  EXPECT_NE(log("x-0001-a"), log("x-0002-b"));
}

TEST(Match, BrokenEntriesForfeitAndTheRestPlayOn) {
  const Scratch entries;
  entries.write("endless.lua", "function move()\nwhile true do end end");
  entries.write("fails.lua", "function move()\n\nerror('oops') end");
  entries.write("typo.lua", "function move(");
  const Scratch folder;
  EXPECT_THAT(
      table_of({entries.path(), "greedy", "--games", "2"}, folder / "out"),
      AllOf(HasSubstr("endless.lua:2: stopped"), HasSubstr("fails.lua:3: oops"), HasSubstr("typo.lua:1:")));
  EXPECT_EQ(contents_of(folder / "out/standings.csv"),
            "rank,entry,games,wins,draws,losses,win_rate,low_95,high_95,forfeits,timeouts\n"
            "1,greedy,6,6,0,0,1.0000,0.6097,1.0000,0,0\n"
            "2,endless,6,2,0,4,0.3333,0.0968,0.7000,4,0\n"
            "2,fails,6,2,0,4,0.3333,0.0968,0.7000,4,0\n"
            "4,typo,6,0,0,6,0.0000,0.0000,0.3903,6,0\n");
}

TEST(Match, DrawsAtTheTickLimitAndLeavesAWholeReplay) {
  const Scratch folder;
  const std::string circle = folder.write("circle.lua", R"(
    local right_of = {up = "right", right = "down", down = "left", left = "up"}
    function move(board) return right_of[board.you.heading] end)");
  table_of({circle, circle, "--mode", "wrap", "--games", "2", "--max-ticks", "250"}, folder / "out");
  EXPECT_THAT(contents_of(folder / "out/games.csv"), HasSubstr("1,1,circle,circle-2,,tick_limit,250,"));
  ReplayPlayer replay = ReplayPlayer::from_file(folder / "out/replays/0001-circle-vs-circle-2.replay");
  const Tick first = replay.view().tick;
  while (!replay.ended()) replay.step(true);
  EXPECT_EQ(replay.damage(), "");
  EXPECT_EQ(replay.view().tick - first, 250);
  EXPECT_EQ(replay.view().room.members.at(1).name, "circle-2");
}

TEST(Match, EndsInEveryMode) {
  const Scratch folder;
  for (const char* mode : {"classic", "maze", "naga", "endless"}) {
    table_of({"greedy", "wander", "--mode", mode, "--games", "2", "--max-ticks", "60"}, folder / mode);
    EXPECT_EQ(whole_lines(contents_of(folder / mode + "/games.csv")).size(), 3) << mode;
  }
}

TEST(Match, NeverLeavesItsServerBehind) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const Scratch folder;
    BotProcess match(
        {"match", "wander", "greedy", "--games", "100000", "--jobs", "1", "--out", folder / "out"});
    ASSERT_TRUE(eventually(
        [&] { return !contents_of(folder / "out/replays/0001-wander-vs-greedy.replay").empty(); }));
    const std::string id = std::to_string(match.id());
    const std::string server = std::to_string(
        std::stoi(contents_of(std::filesystem::path("/proc") / id / "task" / id / "children")));
    match.signal(signal);
    EXPECT_EQ(match.wait(), 128 + signal);
    EXPECT_TRUE(eventually([&] { return contents_of("/proc/" + server + "/cmdline").empty(); }));
    EXPECT_EQ(match.output().starts_with("Stopped after"), signal == SIGINT);
  }
}

}  // namespace
}  // namespace snakepit::client::bot
