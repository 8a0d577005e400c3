#include "client/app/command_line.hpp"

#include <gmock/gmock.h>

#include "snakepit/v1/room.pb.h"
#include "tests/support/scratch.hpp"

namespace snakepit::client {
namespace {

Launch launched(std::vector<const char*> words) {
  words.insert(words.begin(), "snakepit");
  return parse_command_line("snakepit", static_cast<int>(words.size()), words.data());
}

std::string complaint(const std::vector<const char*>& words) {
  try {
    launched(words);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "none";
}

TEST(CommandLine, ANameAndAnAddressLeadToTheTitle) {
  const Launch launch = launched({"[::1]:9", "--name", " Zoë "});
  EXPECT_EQ(launch.server.value_or(ServerUrl{}).address, (Address{"::1", 9}));
  EXPECT_EQ(launch.name, "Zoë");
  EXPECT_FALSE(launch.joins());
}

TEST(CommandLine, RoomFlagsBecomeSettings) {
  const Launch launch = launched({"--house-bots", "0", "--bot-level", "Hard", "--no-wrap", "--royale",
                                  "--seed", "18446744073709551615", "--tick-ms", "010"});
  ASSERT_TRUE(launch.joins());
  EXPECT_EQ(launch.settings->mode(), "duel");
  EXPECT_TRUE(launch.settings->has_house_bots());
  EXPECT_EQ(launch.settings->bot_level(), pb::BOT_LEVEL_HARD);
  EXPECT_TRUE(launch.settings->has_wrap());
  EXPECT_FALSE(launch.settings->wrap());
  EXPECT_EQ(launch.settings->seed(), UINT64_MAX);
  EXPECT_EQ(launch.settings->tick_ms(), 10);
}

TEST(CommandLine, AMapIsAFileANameOrRandom) {
  const Scratch folder;
  const std::string file = folder.write("my cave.txt", "#.#\r\n");
  const Launch own = launched({"--map", file.c_str()});
  EXPECT_EQ(own.settings->map(), "my cave");
  EXPECT_EQ(own.settings->map_text(), "#.#\r\n");
  EXPECT_EQ(own.settings->mode(), "maze");
  EXPECT_EQ(launched({"--map", "garden", "--mode", "naga"}).settings->mode(), "naga");
  EXPECT_EQ(launched({"--map", "garden"}).settings->map_text(), "");
  EXPECT_EQ(launched({"--map", "random"}).settings->mode(), "");
}

TEST(CommandLine, APasswordFileIsItsOneLineHoweverItWasSaved) {
  const Scratch folder;
  for (const char* text : {"open sésame", "open sésame\n", "\xEF\xBB\xBF\r\nopen sésame \t\r\n\r\n"}) {
    const std::string file = folder.write("password", text);
    EXPECT_EQ(launched({"--password-file", file.c_str()}).access.password, "open sésame");
  }
}

TEST(CommandLine, ABadFlagGetsOneLineThatSaysWhatToDo) {
  const Scratch folder;
  const std::string large = folder.write("large", std::string(kMaxMapBytes + 1, '#'));
  const std::string empty = folder.write("empty", "");
  const std::string two_lines = folder.write("two", "a\nb\n");
  const std::vector<std::pair<std::vector<const char*>, const char*>> cases{
      {{"--width", "4"}, "--width takes a whole number from 5 to 256, not '4'"},
      {{"--seed", "-1"}, "--seed takes a whole number"},
      {{"--bot-level", "\x1b[2J"}, "easy, normal or hard, not '?[2J'"},
      {{"--name", "a\nb"}, "--name: the name holds the control character U+000A."},
      {{"--colour\n"}, "--colour?. See snakepit --help."},
      {{"host:99999"}, "is not an address"},
      {{"--room-password", "x"}, "needs --room"},
      {{"--room", "den", "--room-password", ""}, "--room-password is empty"},
      {{"--ca", "x", "--no-tls"}, "Leave one of them out"},
      {{"--password-file", empty.c_str()}, "is empty"},
      {{"--password-file", large.c_str()}, "over the limit of 128 bytes"},
      {{"--password-file", "absent.txt"}, "No such file"},
      {{"--password-file", two_lines.c_str()}, "must be one line"},
      {{"replay"}, "file is required"},
      {{"--map", "absent.txt"}, "No such file"},
      {{"--map", folder.path().c_str()}, "Is a directory"},
      {{"--map", large.c_str()}, "over 128 KiB"},
      {{"--map", empty.c_str()}, "it is empty"}};
  for (const auto& [words, line] : cases) EXPECT_THAT(complaint(words), testing::HasSubstr(line));
}

TEST(CommandLine, ReplayVersionAndHelp) {
  EXPECT_EQ(launched({"replay", "a.snakepit"}).replay, "a.snakepit");
  EXPECT_EQ(launched({"--version"}).answer, "snakepit " SNAKEPIT_VERSION "\n");
  EXPECT_THAT(launched({"--help"}).answer, testing::HasSubstr("--first-to"));
}

}  // namespace
}  // namespace snakepit::client
