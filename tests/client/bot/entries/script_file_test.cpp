#include <gmock/gmock.h>

#include "client/bot/entries/script_file.hpp"
#include "tests/support/fake_view.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::bot::entries {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ScriptFile, MayHaveAByteOrderMarkAShebangAndCrlf) {
  const Scratch folder;
  const std::string file = folder.write("my.lua", "\xEF\xBB\xBF#!/usr/bin/lua\r\n\r\nerror('here')\r\n");
  EXPECT_EQ(script::Script(read_script(file), 1).error(), file + ":3: here");
}

TEST(ScriptFile, IsRefusedWithTheCause) {
  const Scratch folder;
  const auto refused = [](const char* cause) { return ThrowsMessage<std::runtime_error>(HasSubstr(cause)); };
  EXPECT_THAT([&] { read_script(folder / "none.lua"); }, refused("No such file"));
  EXPECT_THAT([&] { read_script(folder.path()); }, refused("directory"));
  EXPECT_THAT([&] { read_script(folder.write("a", std::string(2 << 20, ' '))); }, refused("over 1 MiB"));
  EXPECT_THAT([&] { read_script(folder.write("b", std::string("\xFF\xFE-\0-\0", 6))); }, refused("as UTF-8"));
}

TEST(Examples, EachStepsAwayFromTheEdge) {
  View view = fake_duel();
  add_snake(view, "cornered", {{0, 0}, {1, 0}}).health = 100;
  for (const std::string name : {"wanderer", "hungry", "careful", "searcher"}) {
    script::Script script(read_script(SNAKEPIT_SOURCE_DIR "/client/bot/examples/" + name + ".lua"), 1);
    EXPECT_EQ(script.move(view, 2), Direction::Down) << name << script.error();
    EXPECT_THAT(script.warnings(), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace snakepit::client::bot::entries
