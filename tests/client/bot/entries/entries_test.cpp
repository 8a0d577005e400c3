#include <gmock/gmock.h>

#include "client/bot/entries/entries.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::bot::entries {
namespace {

using testing::ElementsAre;

TEST(Entries, ComeFromFoldersFilesUrlsAndStrategiesWithDistinctNames) {
  const Scratch folder;
  for (const char* file : {"b.LUA", "a.lua", "._a.lua", "notes.txt"}) folder.write(file, "");
  std::vector<std::string> names;
  for (const contest::BotType& entry :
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

}  // namespace
}  // namespace snakepit::client::bot::entries
