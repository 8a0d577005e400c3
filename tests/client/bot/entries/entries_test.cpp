#include <gmock/gmock.h>

#include "client/bot/entries/entries.hpp"
#include "client/bot/entries/entry_folder.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::bot::entries {
namespace {

using testing::ElementsAre;

using testing::HasSubstr;

std::vector<std::string> entry_names(const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const contest::BotType& entry : read_entries(words).bots) names.push_back(entry.name);
  return names;
}

void write_files(const Scratch& folder, std::initializer_list<const char*> files) {
  for (const char* file : files) {
    std::filesystem::create_directories(std::filesystem::path(folder / file).parent_path());
    folder.write(file, "");
  }
}

TEST(Entries, ComeInEveryKind) {
  const Scratch folder;
  EXPECT_THAT(entry_names({folder.write("a.lua", ""), "Greedy", "HARD", "http://127.0.0.1:1/",
                           "cmd:./bot --at=http://x"}),
              ElementsAre("a", "greedy", "hard", "127.0.0.1:1", "./bot --at=http://x"));
}

TEST(Entries, OfEveryKindTakeAName) {
  const Scratch folder;
  write_files(folder, {"one/bot.lua", "two/a.lua", "two/b.lua", "x=y.lua"});
  EXPECT_THAT(entry_names({"ann=" + folder / "one/bot.lua", "bob=hard", "cy=http://127.0.0.1:1",
                           "di=cmd:python3 bot.py", "ed=" + folder / "one", "old=" + folder / "two",
                           folder / "x=y.lua"}),
              ElementsAre("ann", "bob", "cy", "di", "ed", "old/a", "old/b", "x=y"));
}

TEST(Entries, AreNamedByWhatTellsThemApart) {
  const Scratch folder;
  write_files(folder, {"red/bot.lua", "blue/bot.lua", "a/src/my.lua", "b/src/my.lua", "x.lua", "x.py",
                       "deep.py", "v/greedy.lua"});
  EXPECT_THAT(entry_names({folder / "red/bot.lua", folder / "blue/bot.lua", folder / "a/src/my.lua",
                           folder / "b/src/my.lua"}),
              ElementsAre("red/bot", "blue/bot", "a/src/my", "b/src/my"));
  EXPECT_THAT(entry_names({folder / "x.lua", "cmd:python3 " + folder / "x.py"}),
              ElementsAre("x.lua", "x.py"));
  const std::string deep = "cmd:python3 '" + folder / "deep.py'";
  EXPECT_THAT(entry_names({deep + " 2", deep + " 3"}), ElementsAre("deep 2", "deep 3"));
  EXPECT_THAT(entry_names({folder / "v/greedy.lua", "greedy"}), ElementsAre("v/greedy", "greedy"));
}

TEST(Entries, ThatAreGivenAgainAreNumbered) {
  const Scratch folder;
  write_files(folder, {"a.lua", "a-2.lua"});
  EXPECT_THAT(entry_names({folder / "a.lua", folder / "./a.lua", folder / "a-2.lua", "hard", "hard"}),
              ElementsAre("a", "a-3", "a-2", "hard", "hard-2"));
}

TEST(EntryFolder, EntersEachScriptAndEachSubfolderWithOne) {
  const Scratch folder;
  write_files(folder, {"a.lua.txt", "b.LUA", "c/bot.lua", "d.v2/src/bot.lua", "._a.lua", "__MACOSX/b.lua",
                       "c/.git/x.lua"});
  EXPECT_THAT(entry_names({folder.path()}), ElementsAre("a", "b", "c", "d.v2"));
  EXPECT_THAT(read_entries({folder.path()}).left_out, testing::IsEmpty());
}

TEST(EntryFolder, NamesWhatItLeavesOut) {
  const Scratch folder;
  write_files(folder, {"a.lua", "b.py", "c/bot.lua", "c/notes.txt", "d/one.lua", "d/two.lua", "e/bot.js",
                       "f.docx", "g/games.csv"});
  EXPECT_THAT(
      read_entries({folder.path()}).left_out,
      ElementsAre(HasSubstr("cmd:python3 " + folder / "b.py"),
                  HasSubstr("c/notes.txt: Its name does not end in .lua"),
                  HasSubstr("d/: It holds several scripts"), HasSubstr("cmd:node " + folder / "e/bot.js"),
                  HasSubstr("f.docx: "), HasSubstr("g/: It holds no .lua file")));
}

TEST(Entries, PointFromAProgramToCmd) {
  const Scratch folder;
  for (const std::string& file : {folder.write("b.py", ""), folder.write("bot", "#!/bin/sh\n")}) {
    EXPECT_THAT([&] { read_entries({file}); },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr("\"cmd:")));
  }
}

TEST(Entries, SuggestOnlyACommandThatCanBePasted) {
  EXPECT_THAT(advice_for_program("bot(1).py"), HasSubstr("\"cmd:python3 'bot(1).py'\""));
  for (const char* file : {"o'neil.py", "$(date).py"})
    EXPECT_THAT(advice_for_program(file), HasSubstr("\"cmd:COMMAND\""));
}

TEST(Entries, RefuseAMisspellingAnEmptyFolderAndAnEmptyCommand) {
  const Scratch empty;
  EXPECT_THROW(read_entries({"greedy", "gredy"}), std::invalid_argument);
  EXPECT_THROW(read_entries({"greedy", "wander", empty.path()}), std::invalid_argument);
  EXPECT_THROW(read_entries({"cmd: "}), std::invalid_argument);
}

}  // namespace
}  // namespace snakepit::client::bot::entries
