#include "common/base/toml_reader.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace snakepit {
namespace {

std::string toml_error(const std::string& text) {
  const Scratch folder;
  try {
    read_toml(folder.write("a.toml", text));
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "accepted";
}

std::string dotted_key(int parts) {
  std::string key = "a";
  for (int i = 1; i < parts; ++i) key += ".a";
  return key;
}

TEST(TomlReader, KeepsOrderAndLinesOfAFileSavedOnWindows) {
  const Scratch folder;
  const TomlValue table = read_toml(
      folder.write("a.toml", "\xef\xbb\xbfz = 'text' \r\n\r\ny = 0x10\r\nx = 1.5\r\n[[w]]\r\nv = true"));
  ASSERT_EQ(table.children.size(), 4U);
  EXPECT_EQ(table.children[0].string(), "text");
  EXPECT_EQ(table.children[1].integer(0, 99), 16);
  EXPECT_EQ(table.children[2].number(0, 2), 1.5);
  const TomlValue& nested = table.children[3].tables().at(0).entries().at(0);
  EXPECT_TRUE(nested.boolean());
  EXPECT_THAT(nested.place, testing::EndsWith("a.toml:6"));
}

TEST(TomlReader, RefusesNestingThatWouldOverflowTheStack) {
  using testing::HasSubstr;
  EXPECT_THAT(toml_error(dotted_key(32'000) + "=1"), HasSubstr("a.toml:1: a line may be 5000 bytes"));
  std::string across_lines = "a = [\n";
  for (int i = 0; i < 15; ++i) across_lines += "{" + dotted_key(2000) + " = [\n";
  for (int i = 0; i < 15; ++i) across_lines += "]}";
  EXPECT_THAT(toml_error(across_lines + "]"), HasSubstr("a.toml:4: a file may hold 5000 dots"));
  EXPECT_THAT(toml_error("a = " + std::string(2000, '[')), HasSubstr("a.toml:1: "));
  EXPECT_EQ(toml_error("[" + dotted_key(2400) + "]\n" + dotted_key(2400) + " = 1"), "accepted");
}

}  // namespace
}  // namespace snakepit
