// match, on its own and on a server, and the commands that read its replays.
#include <gmock/gmock.h>

#include <csignal>

#include "client/replay/replay_player.hpp"
#include "tests/e2e/bot/bot_process.hpp"

namespace snakepit::client::bot {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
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
  EXPECT_EQ(games_with("three there", {"--seats", "3", "--server", server.address()}),
            games_with("three here", {"--seats", "3"}));
}

TEST(Match, SwapsStartsAndLogsPrintsByTick) {
  const Scratch folder;
  const std::string source = "function move(b) print(b.you.head.x, b.you.head.y) end";
  table_of({folder.write("x.lua", source), folder.write("y.lua", source), "--games", "2"}, folder / "out");
  const auto log = [&](const std::string& name) {
    return contents_of(folder / ("out/logs/" + name + ".log"));
  };
  EXPECT_THAT(log("x-0001-a"), testing::ContainsRegex("^tick [0-9]+: [0-9]+ [0-9]+\n"));
  const auto start = [&](const std::string& name) { return whole_lines(log(name)).at(0); };
  EXPECT_EQ(start("x-0001-a"), start("y-0002-a"));
  EXPECT_EQ(start("y-0001-b"), start("x-0002-b"));
  EXPECT_NE(start("x-0001-a"), start("x-0002-b"));
}

TEST(Match, BrokenEntriesForfeitAndTheRestPlayOn) {
  const Scratch entries;
  entries.write("endless.lua", "function move()\nwhile true do end end");
  entries.write("fails.lua", "function move()\n\nerror('oops') end");
  entries.write("typo.lua", "function move(");
  const Scratch folder;
  // No deadline applies to a script, however short.
  BotProcess match(
      {"match", entries.path(), "greedy", "--games", "2", "--tick-ms", "10", "--out", folder / "out"});
  EXPECT_EQ(match.wait(), 0);
  EXPECT_THAT(match.output(), AllOf(HasSubstr("endless.lua:2: stopped"), HasSubstr("fails.lua:3: oops"),
                                    HasSubstr("typo.lua:1:")));
  using testing::StartsWith;
  EXPECT_THAT(whole_lines(contents_of(folder / "out/standings.csv")),
              testing::ElementsAre(
                  "\xEF\xBB\xBFrank,entry,games,wins,draws,losses,win_rate,low_95,high_95,forfeits,timeouts,"
                  "rating,rating_low_95,rating_high_95,mean_place,mean_ticks",
                  StartsWith("1,greedy,6,6,0,0,1.0000,0.6097,1.0000,0,0,"),
                  StartsWith("2,endless,6,2,0,4,0.3333,0.0968,0.7000,4,0,"),
                  StartsWith("2,fails,6,2,0,4,0.3333,0.0968,0.7000,4,0,"),
                  StartsWith("4,typo,6,0,0,6,0.0000,0.0000,0.3903,6,0,")));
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
  for (const char* mode : {"classic", "maze", "naga", "endless", "constrictor"}) {
    table_of({"greedy", "wander", "--mode", mode, "--games", "2", "--max-ticks", "60"}, folder / mode);
    EXPECT_EQ(whole_lines(contents_of(folder / mode + "/games.csv")).size(), 3) << mode;
  }
}

TEST(Match, NamesASingleGameAndSeedInTheSingular) {
  const Scratch folder;
  EXPECT_THAT(table_of({"greedy", "--seats", "1", "--games", "1", "--max-ticks", "9"}, folder / "out"),
              HasSubstr("1 game of duel for 1, on seed 1\n"));
}

TEST(Match, KeepsDuelOnAMapAndPlaysSolo) {
  const Scratch folder;
  EXPECT_THAT(table_of({"greedy", "--map", "pillars", "--seats", "1", "--games", "2", "--max-ticks", "9",
                        "--html", folder / "page.html"},
                       folder / "out"),
              AllOf(HasSubstr("2 games of duel for 1"), ContainsRegex("greedy +9.0 +9 ")));
  EXPECT_NE(contents_of(folder / "page.html").find("snakepitViewer"), std::string::npos);
}

TEST(Match, ExplainsALossThatWatchAndAskShowAgain) {
  const Scratch folder;
  const std::string script = folder.write("back.lua", R"(
    local back = {up = "down", down = "up", left = "right", right = "left"}
    local turns = 0
    function move(board)
      turns = turns + 1
      print(turns, math.random(1000000), board.you.head)
      return turns > 1 and back[board.you.heading] or board.you.heading
    end)");
  table_of({script, "--seats", "1", "--games", "1", "--seed", "7"}, folder / "out");
  const std::vector<std::string> log = whole_lines(contents_of(folder / "out/logs/back-0001-a.log"));
  ASSERT_GE(log.size(), 4);
  EXPECT_THAT(log[2], ContainsRegex("^tick 3: .went straight on. [a-z]+ is a reversal"));
  EXPECT_THAT(log.back(), ContainsRegex("died. went [a-z]+ off the board at"));

  const std::string replay = folder / "out/replays/0001-back.replay";
  const std::string& printed = log[log.size() - 3];
  const int tick = number_after(printed, "tick ");
  BotProcess ask({"ask", script, "--replay", replay, "--tick", std::to_string(tick)});
  EXPECT_EQ(ask.wait(), 0) << ask.errors();
  EXPECT_THAT(ask.errors(),
              AllOf(HasSubstr(printed.substr(printed.find(": ") + 2)), HasSubstr("off the board")));
  EXPECT_THAT(ask.output(), ContainsRegex("^(up|down|left|right)\n$"));
  EXPECT_THAT(contents_of(replay), HasSubstr(printed.substr(printed.find(": ") + 2)));

  BotProcess watch({"watch", replay});
  EXPECT_EQ(watch.wait(), 0) << watch.errors();
  EXPECT_EQ(whole_lines(watch.output()).size(), tick + 1);
  EXPECT_THAT(whole_lines(watch.output()).back(), HasSubstr(R"("cause":"wall")"));
}

TEST(Match, RunsProgramsAndLeavesNoneBehind) {
  const Scratch folder;
  const std::string pids = folder / "pids";
  const std::string table =
      table_of({"py=cmd:python3 " + example_script("hungry.py"), "crash=cmd:read line; echo oops >&2; exit 3",
                "shell=cmd:sleep 600 >/dev/null & echo $! >>" + pids +
                    "; while read line; do echo thinking; printf 'UP\\r\\n'; done",
                "--games", "2", "--max-ticks", "30"},
               folder / "out");
  EXPECT_THAT(table, AllOf(ContainsRegex("1  py +4 +0 +0 "), ContainsRegex("2  shell +2 +0 +2 .* 0 +0  1"),
                           HasSubstr("exited with status 3: oops")));
  EXPECT_THAT(contents_of(folder / "out/logs/shell-0003-b.log"), HasSubstr("tick 2: thinking\n"));
  EXPECT_EQ(whole_lines(contents_of(pids)).size(), 4);
  for (const std::string& pid : whole_lines(contents_of(pids))) {
    EXPECT_TRUE(eventually([&] { return contents_of("/proc/" + pid + "/cmdline").empty(); }));
  }
}

TEST(Match, DropsAProgramsLateMove) {
  const Scratch folder;
  // It answers the second line only once it has the third, and the fourth with no move.
  const std::string entry =
      "late=cmd:read a; echo up; read a; read a; echo down; echo left; read a; echo None; read "
      "a; echo right; cat >/dev/null";
  BotProcess match({"match", entry, "--seats", "1", "--games", "1", "--wrap", "--rules", "battlesnake",
                    "--tick-ms", "1000", "--out", folder / "out"});
  EXPECT_EQ(match.wait(), 0) << match.errors();
  EXPECT_THAT(whole_lines(contents_of(folder / "out/logs/late-0001-a.log")),
              testing::ElementsAre(HasSubstr("tick 3: [went straight on] no move in 1000 ms"), "tick 5: None",
                                   HasSubstr("'None' is not a move"),
                                   HasSubstr("tick 6: [died] went right into its own body")));
}

// A contest that outlasts the test.
struct LongMatch {
  explicit LongMatch(const std::string& shell_prefix = "")
      : process({"sh", "-c",
                 shell_prefix + R"(exec "$0" match wander greedy --games 100000 --jobs 1 --out "$1")",
                 built("snakepit-bot"), folder / "out"}) {}

  std::size_t games_listed() const { return whole_lines(contents_of(folder / "out/games.csv")).size(); }
  bool lists_more_than(std::size_t games) const {
    return eventually([&] { return games_listed() > games; });
  }

  Scratch folder;
  Process process;
};

TEST(Match, KeepsTheStandingsSoFarWhenStopped) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const auto inherited = std::signal(SIGHUP, SIG_DFL);
    LongMatch match;
    std::signal(SIGHUP, inherited);
    ASSERT_TRUE(match.lists_more_than(2));
    match.process.signal(signal);
    EXPECT_EQ(match.process.wait(), 128 + signal);
    EXPECT_THAT(match.process.output(), testing::StartsWith("Stopped after"));
    EXPECT_EQ(whole_lines(contents_of(match.folder / "out/standings.csv")).size(), 3);
  }
}

TEST(Match, PlaysOnAfterAHangupUnderNohup) {
  LongMatch match("trap '' HUP; ");
  ASSERT_TRUE(match.lists_more_than(2));
  match.process.signal(SIGHUP);
  EXPECT_TRUE(match.lists_more_than(match.games_listed() + 50));
}

TEST(Match, WritesItsFilesThoughItsOutputIsGone) {
  const Scratch folder;
  Process match({"sh", "-c", R"(exec "$0" match wander greedy --html --out "$1" >/dev/full 2>&1)",
                 built("snakepit-bot"), folder / "out"});
  EXPECT_EQ(match.wait(), 0);
  EXPECT_NE(contents_of(folder / "out/report.html"), "");
}

TEST(Match, TakesAStuckProgramWithItWhenKilled) {
  const Scratch folder;
  BotProcess match({"match", "cmd:echo $$ >" + folder / "pid; exec sleep 600", "--seats", "1", "--jobs", "1",
                    "--out", folder / "out"});
  ASSERT_TRUE(eventually([&] { return !whole_lines(contents_of(folder / "pid")).empty(); }));
  const std::string pid = whole_lines(contents_of(folder / "pid")).at(0);
  match.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return contents_of("/proc/" + pid + "/cmdline").empty(); }));
}

TEST(Match, WaitsWhileTheServerIsAtItsLimitOnRooms) {
  const Scratch folder;
  const Server server({"--no-store", "--max-rooms", "1"});
  BotProcess occupant({"play", server.address(), "--room", "taken"});
  ASSERT_TRUE(occupant.says("plays in room"));
  BotProcess match(
      {"match", "wander", "greedy", "--games", "2", "--server", server.address(), "--out", folder / "out"});
  ASSERT_TRUE(match.says("Going at the server's pace")) << match.errors();
  occupant.signal(SIGTERM);
  EXPECT_EQ(match.wait(), 0) << match.errors();
  EXPECT_THAT(match.output(), testing::StartsWith("2 games"));
}

TEST(Ask, PlaysTheSnakeOfItsOwnFileAmongFilesOfOneName) {
  const Scratch folder;
  for (const std::string owner : {"class/red", "class/blue"}) {
    std::filesystem::create_directories(folder / owner);
    folder.write(owner + "/bot.lua", "function move(board) print('I am ' .. board.you.name) end");
  }
  const std::string blue = folder / "class/blue/bot.lua";
  const auto asked_in = [&](const std::string& replay) {
    BotProcess ask({"ask", blue, "--replay", folder / replay, "--tick", "2"});
    EXPECT_EQ(ask.wait(), 0);
    return ask.errors();
  };
  table_of({folder / "class/red/bot.lua", blue, "--games", "2"}, folder / "files");
  EXPECT_THAT(asked_in("files/replays/0001-red_bot-vs-blue_bot.replay"), HasSubstr("I am blue/bot\n"));
  table_of({folder / "class", "--games", "2"}, folder / "folder");
  EXPECT_THAT(asked_in("folder/replays/0002-red-vs-blue.replay"), HasSubstr("I am blue\n"));
}

}  // namespace
}  // namespace snakepit::client::bot
