#include <fmt/format.h>
#include <gmock/gmock.h>
#include <netinet/in.h>
#include <unistd.h>

#include <csignal>

#include "common/base/address.hpp"
#include "tests/e2e/terminal/pty.hpp"

namespace snakepit::client {
namespace {

// Alone on a board that wraps, a snake lives as long as a test needs.
constexpr const char* kSafeGame = " --room den --wrap --house-bots 0 --tick-ms 40 --seed 1";
// The first snake of a classic room runs straight into the right edge.
constexpr const char* kShortLife = " --room den --house-bots 0 --tick-ms 20";

bool moving(Pty& pty) { return pty.find("00>>") && !pty.find("Get ready"); }

bool remembers(const Pty& pty, const Server& server) {
  return contents_of(pty.home() / ".config/snakepit/profile.toml").find(server.address()) !=
         std::string::npos;
}

TEST(TerminalGame, EnterAtTheTitleStartsAGameAgainstBotsAndTheNextRunRemembers) {
  Server server({"--house-bots", "3"});
  Pty pty({"LANG=C.UTF-8"});
  pty.run(server.address() + " --name 蛇👩\u200d👧é");
  ASSERT_SHOWS(pty, "Quick match");
  pty.type("\r");
  ASSERT_SHOWS(pty, "Players 4");
  ASSERT_SHOWS(pty, "ping");
  ASSERT_SOON(pty, pty.find("蛇👩👧é").value_or(ScreenPlace{}).x == 66);
  EXPECT_TRUE(pty.coloured());
  pty.type("q\r");
  ASSERT_SOON(pty, pty.restored());
  ASSERT_TRUE(remembers(pty, server));
  pty.run("");
  ASSERT_SHOWS(pty, "Quick match");
  ASSERT_SHOWS(pty, "蛇👩👧é");
}

TEST(TerminalGame, ArrowsWasdAndHjklTurn) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  for (const auto& [keys, head] : std::vector<std::pair<const char*, const char*>>{
           {"\x1bOA", "^^"}, {"d", ">>"}, {"j", "vv"}, {"\x1b[C", ">>"}, {"s", "vv"}, {"h", "<<"}}) {
    pty.type(keys);
    const char* wanted = head;
    ASSERT_SHOWS(pty, wanted);
  }
}

TEST(TerminalGame, GameOverShowsTheCauseAndRPlaysAgain) {
  Server server;
  Pty pty;
  pty.run(server.address() + kShortLife);
  ASSERT_SHOWS(pty, "Game over");
  ASSERT_SHOWS(pty, "You hit the edge");
  // A new life here is so short that a busy machine could miss any one.
  ASSERT_SOON(pty, (pty.type("r"), pty.find("Length") && !pty.find("Game over")));
}

TEST(TerminalGame, HelpHasALegendAndPPauses) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SHOWS(pty, "00>>");
  pty.type("p");
  ASSERT_SHOWS(pty, "Paused");
  pty.type("?");
  ASSERT_SHOWS(pty, "wards off the next charm");
  pty.type("\x1b");
  ASSERT_SHOWS(pty, "Paused");
  pty.type("p");
  ASSERT_SOON(pty, pty.find("00>>") && !pty.find("Paused"));
}

TEST(TerminalGame, ALargeBoardFollowsYourHeadThroughAnyResize) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame + " --width 200 --height 100");
  ASSERT_SOON(pty, moving(pty));
  for (const auto& [columns, rows] : {std::pair{1, 1}, {2, 60}, {200, 2}, {19, 7}}) pty.resize(columns, rows);
  ASSERT_SHOWS(pty, "Too small");
  pty.resize(24, 9);
  ASSERT_SHOWS(pty, "00>>");
  pty.resize(150, 50);
  ASSERT_SOON(pty, pty.find("q quit").value_or(ScreenPlace{}).y == 49 && pty.find("00>>"));
}

TEST(TerminalGame, ASoloGameIsPausedWhileTheTerminalIsTooSmall) {
  Server server;
  Pty pty;
  Pty watcher;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  watcher.run(server.address() + " --room den --watch --name bob");
  pty.resize(19, 7);
  ASSERT_SHOWS(watcher, "Paused");
  pty.resize(80, 24);
  ASSERT_SOON(watcher, watcher.find("Watching") && !watcher.find("Paused"));
}

TEST(TerminalGame, ASoloGameIsPausedWhileItsClientIsSilent) {
  Server server;
  Pty pty;
  Pty watcher;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  watcher.run(server.address() + " --room den --watch --name bob");
  ASSERT_SHOWS(watcher, "Watching");
  pty.signal(SIGSTOP);
  ASSERT_SHOWS(watcher, "Paused");
}

TEST(TerminalGame, AHomeThatCannotBeWrittenGivesGuestPlayEveryTime) {
  Server server;
  for (int run = 0; run < 2; ++run) {
    // Unlike a folder's permissions, this stops root too.
    Pty pty({"LANG=C.UTF-8", "XDG_CONFIG_HOME=/dev/null"});
    pty.run(server.address());
    ASSERT_SOON(pty, pty.find("You are a guest") && pty.find("guest-"));
    pty.type("\r");
    ASSERT_SHOWS(pty, "Length");
  }
  Process bot({built("snakepit-bot"), "play", server.address(), "--seconds", "1"},
              {"XDG_CONFIG_HOME=/dev/null"});
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
}

TEST(TerminalGame, AnAsciiLocaleWithNoColourGetsNeither) {
  Server server;
  Pty pty({"LC_ALL=C", "NO_COLOR=1"});
  pty.run(server.address() + kSafeGame + " --name Zoë");
  ASSERT_SHOWS(pty, "00 Zo?");
  const std::size_t start = pty.printed().find("\x1b[?1049h");
  ASSERT_SHOWS(pty, "00>>");
  EXPECT_FALSE(pty.coloured());
  pty.type("?");
  ASSERT_SHOWS(pty, "() fruit");
  EXPECT_THAT(pty.printed().substr(start),
              testing::Each(testing::Truly([](char c) { return (c & 0x80) == 0; })));
}

TEST(TerminalGame, ATakenNameIsAskedForAgain) {
  Server server;
  Pty first;
  Pty second;
  first.run(server.address() + kSafeGame);
  ASSERT_SHOWS(first, "00 ada");
  second.run(server.address() + " --room den");
  ASSERT_SHOWS(second, "What is your name?");
  second.type("\x7fél\r");
  ASSERT_SHOWS(second, "00 adél");
  ASSERT_SHOWS(first, "bb adél");
}

TEST(TerminalGame, EveryModePlaysWithHouseBots) {
  Server server({"--house-bots", "2"});
  for (const std::string mode : {"wrap", "maze", "duel", "naga", "endless"}) {
    Pty pty;
    pty.run(fmt::format("{0} --tick-ms 20 --name {1} --mode {1}", server.address(), mode));
    ASSERT_SHOWS(pty, "(" + mode);
    ASSERT_SHOWS(pty, "Players 3");
    ASSERT_SHOWS(pty, mode == "duel" ? "Health" : mode == "endless" ? "Distance" : "Length");
  }
}

TEST(TerminalGame, WithNoServerPlayAloneStartsOneThatKeepsTheGameAndStopsWithTheClient) {
  Server absent;
  absent.kill();
  Pty pty;
  std::filesystem::create_directories(pty.home() / ".config/snakepit");
  pty.home().write(".config/snakepit/profile.toml", "server = '" + absent.address() + "'\n");
  pty.run(kSafeGame);
  ASSERT_SHOWS(pty, "Play alone");
  pty.type("\r");
  ASSERT_SOON(pty, moving(pty));
  pty.signal(SIGKILL);
  ASSERT_SHOWS(pty, "[137]$");
  pty.type("stty sane\n");
  // A store has one server at a time, so this works only once the first has stopped.
  pty.run("");
  ASSERT_SHOWS(pty, "Play alone");
  ASSERT_SOON(pty, (pty.find("Play alone") ? pty.type("\r") : void(),
                    pty.find("yours, alone") || pty.find("Players")));
  EXPECT_TRUE(std::filesystem::exists(pty.home() / ".local/share/snakepit/server"));
}

TEST(TerminalExit, QuitCtrlCAndSigtermGiveTheTerminalBack) {
  Server server;
  const std::vector<std::pair<std::function<void(Pty&)>, const char*>> endings{
      {[](Pty& pty) { pty.type("q"); }, "[0]$\n"},
      {[](Pty& pty) { pty.type("\x03"); }, "[130]$\n"},
      {[](Pty& pty) { pty.signal(SIGTERM); }, "[143]$\n"}};
  for (const auto& ending : endings) {
    Pty pty;
    pty.run(server.address() + " --watch --mode classic --name " + std::to_string(&ending - endings.data()));
    ASSERT_SHOWS(pty, "Watching");
    EXPECT_FALSE(pty.restored());
    ending.first(pty);
    ASSERT_SOON(pty, pty.restored() && pty.screen().find(ending.second) != std::string::npos);
  }
}

TEST(TerminalExit, CtrlZGivesTheTerminalBackAndFgTakesItAgain) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  pty.type("\x1a");
  ASSERT_SOON(pty, pty.restored() && pty.find("Stopped"));
  pty.type("fg\n");
  ASSERT_SHOWS(pty, "Back to the game");
  pty.type("q");
  ASSERT_SOON(pty, pty.restored());
}

TEST(TerminalExit, AServerThatIsNotThereGivesOneLine) {
  Server server;
  server.kill();
  Pty pty;
  pty.resize(200, 24);
  pty.run(server.address());
  ASSERT_SOON(pty, pty.restored() && pty.find("[1]$"));
  EXPECT_THAT(pty.screen(),
              testing::ContainsRegex("\nsnakepit: Cannot connect to [^\n]*check the address.\n\\[1\\]"));
}

TEST(TerminalExit, NoTerminalOrAnUnusableOneGivesOneLine) {
  Server server;
  Process piped({built("snakepit"), server.address()});
  EXPECT_EQ(piped.wait(), 1);
  EXPECT_EQ(piped.output(), "");
  EXPECT_THAT(piped.errors(), testing::MatchesRegex("snakepit: this needs a terminal[^\n]*\n"));
  Pty pty({"TERM=dumb"});
  pty.run(server.address());
  ASSERT_SOON(pty, pty.restored() && pty.find("[1]$") && pty.find("cannot draw on a terminal"));
}

TEST(TerminalGame, StartsUnderATerminalTypeThatTheSystemDoesNotKnow) {
  Server server;
  for (const std::string type :
       {"xterm-kitty", "xterm-ghostty", "alacritty", "foot", "wezterm", "unheard-of"}) {
    Pty pty({"TERM=" + type, "LANG=C.UTF-8"});
    pty.run(server.address() + " --name " + type);
    ASSERT_SHOWS(pty, "Quick match");
    EXPECT_TRUE(pty.coloured());
  }
}

TEST(TerminalGame, ShiftedArrowsTheKeypadAndCyrillicTurnEvenAfterCtrlS) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  pty.type("\x13");
  for (const auto& [keys, head] : std::vector<std::pair<const char*, const char*>>{{"\x1b[1;2B", "vv"},
                                                                                   {"\x1b[1;5D", "<<"},
                                                                                   {"\x1bOr", "vv"},
                                                                                   {"6", ">>"},
                                                                                   {"ы", "vv"},
                                                                                   {"Ф", "<<"},
                                                                                   {"\x1b[a", "^^"}}) {
    pty.type(keys);
    const char* wanted = head;
    ASSERT_SHOWS(pty, wanted);
  }
}

TEST(TerminalExit, QQuitsWhileTheServerIsLost) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SHOWS(pty, "00>>");
  server.kill();
  ASSERT_SHOWS(pty, "Reconnecting");
  pty.type("q");
  ASSERT_SOON(pty, pty.restored());
}

// Waiting out the redials would take a minute, so something else takes the server's port.
TEST(TerminalExit, AServerThatIsLostForGoodGivesTheTerminalBackWithOneLine) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SHOWS(pty, "00>>");
  server.kill();
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  const int yes = 1;
  setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const sockaddr_in place{AF_INET, htons(parse_address(server.address()).port), {htonl(INADDR_LOOPBACK)}};
  ASSERT_EQ(bind(listener, reinterpret_cast<const sockaddr*>(&place), sizeof place), 0);
  listen(listener, 1);
  int client = -1;
  ASSERT_SOON(pty, (client = accept(listener, nullptr, nullptr)) >= 0);
  ASSERT_EQ(write(client, "\xff\xff\xff\xff", 4), 4);
  ASSERT_SOON(pty, pty.restored() && pty.find("[1]$") && pty.find("snakepit: What answers there is not"));
  close(client);
  close(listener);
}

TEST(TerminalStore, AfterKill9YouGetTheSameSnakeBack) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  pty.type("w");
  ASSERT_SHOWS(pty, "^^");
  const int column = pty.find("^^").value_or(ScreenPlace{}).x;
  server.kill();
  ASSERT_SHOWS(pty, "Reconnecting");
  server.restart();
  ASSERT_SHOWS(pty, "Play goes on in");
  ASSERT_SOON(pty, pty.find("^^").value_or(ScreenPlace{}).x == column);
}

TEST(TerminalStore, AGameThatYouQuitIsListedAndGoesOn) {
  Server server;
  Pty pty;
  pty.run(server.address() + kSafeGame);
  ASSERT_SOON(pty, moving(pty));
  pty.type("q\r");
  ASSERT_SOON(pty, pty.restored());
  ASSERT_TRUE(remembers(pty, server));
  pty.run("");
  ASSERT_SHOWS(pty, "your suspended game");
  pty.type("k\r");
  ASSERT_SHOWS(pty, "Play goes on in");
}

TEST(TerminalStore, ARoundReachesTheLeaderboardAndItsReplayPlaysWithNoServer) {
  Server server({"--house-bots", "1"});
  Pty pty;
  pty.run(server.address() + " --mode endless");  // It scores without steering.
  ASSERT_SHOWS(pty, "Next round in");
  pty.type("\x1b");
  ASSERT_SHOWS(pty, "Leave the room");
  pty.type("kkkkkkkkk\r");  // From the bottom, since Pause comes and goes.
  ASSERT_SOON(pty, pty.find("endless, people") && pty.find("Place") && pty.find("ada"));
  pty.type("\x1b");
  ASSERT_SHOWS(pty, "Leave the room");
  pty.type("k\r");
  ASSERT_SHOWS(pty, "Solo game");
  pty.type("jjjjjj\r");
  ASSERT_SHOWS(pty, "A whole round");
  pty.type("\r");
  ASSERT_SHOWS(pty, "Saved as");
  pty.type("q");
  ASSERT_SOON(pty, pty.restored());
  server.kill();

  pty.run("replay ~/.local/share/snakepit/replays/*.snakepit");
  ASSERT_SOON(pty, pty.find("Replay: ") && pty.find("Space pause"));
  pty.type("r.");
  ASSERT_SOON(pty, pty.find("Paused") && !pty.find("The end"));
  pty.type("wwww ");
  ASSERT_SOON(pty, pty.find("Speed 16x") && pty.find("The end"));
}

}  // namespace
}  // namespace snakepit::client
