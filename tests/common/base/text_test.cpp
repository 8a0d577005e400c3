#include "common/base/text.hpp"

#include <gmock/gmock.h>

#include "common/base/address.hpp"

namespace snakepit {
namespace {

using testing::HasSubstr;

TEST(Names, TakeAccentsCjkAndEmoji) {
  for (const char* name : {"Zoë", "蛇使い", "🐍 fan", "👩‍💻", "a'); DROP--"}) {
    EXPECT_EQ(check_name(name, kPlayerNameLimit).name, name);
  }
}

TEST(Names, AreComposedAndTrimmed) { EXPECT_EQ(check_name("  Zoe\u0308 ", kPlayerNameLimit).name, "Zoë"); }

TEST(Names, AreRefusedWithTheCause) {
  const auto problem = [](std::string_view name) { return check_name(name, kPlayerNameLimit).problem; };
  EXPECT_THAT(problem("a\x1b[2J"), HasSubstr("U+001B"));
  EXPECT_THAT(problem("a\xc2\x9b"), HasSubstr("U+009B"));
  EXPECT_THAT(problem("two\nlines"), HasSubstr("U+000A"));
  EXPECT_THAT(problem(std::string{'a', '\xe2', '\x80', '\xae'}), HasSubstr("U+202E"));
  EXPECT_THAT(problem("cut \xe8\x9b"), HasSubstr("UTF-8"));
  EXPECT_THAT(problem("   "), HasSubstr("empty"));
  EXPECT_THAT(problem("\u200d"), HasSubstr("empty"));
  EXPECT_THAT(problem(std::string(21, 'a')), HasSubstr("20 characters"));
  EXPECT_THAT(problem("蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇"), HasSubstr("20 characters"));
  EXPECT_EQ(problem(std::string(20, 'a')), "");
}

TEST(Names, ShareAKeyWhenTheyLookAlike) {
  EXPECT_EQ(name_key("ZOË"), name_key("zoe\u0308"));
  EXPECT_EQ(name_key("Ａnn"), name_key("a\u200dnn"));
  EXPECT_NE(name_key("zoe"), name_key("zoë"));
}

TEST(Text, IsMadePrintable) { EXPECT_EQ(printable("é\x1b]0;x\x07\xff"), "é?]0;x??"); }

TEST(Text, IsMeasuredAndClippedInColumns) {
  EXPECT_EQ(columns_of("aé蛇🐍"), 6);
  EXPECT_EQ(clip_to_columns("a蛇b", 2), "a");
  EXPECT_EQ(clip_to_columns("a蛇b", 3), "a蛇");
}

TEST(Addresses, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(parse_address("pit.example"), (Address{"pit.example", 7777}));
  EXPECT_EQ(parse_address("0.0.0.0:1"), (Address{"0.0.0.0", 1}));
  EXPECT_EQ(parse_address(":80"), (Address{"127.0.0.1", 80}));
  EXPECT_EQ(parse_address("::1"), (Address{"::1", 7777}));
  EXPECT_EQ(to_string(parse_address("[::1]:9")), "[::1]:9");
  for (const char* bad : {"", "a:", "a:65536", "a:-1", "a:1x", "a b:1", "[::1:1", "http://a:1"}) {
    EXPECT_THROW(parse_address(bad), std::invalid_argument) << bad;
  }
}

TEST(BlankNames, AreRefused) {
  for (const char* name :
       {"\u2800", "\u2800 \u2800", "\u3164", "\uffa0", "\u115f", "\u1680", "\u3000", "\U0001d159"})
    EXPECT_EQ(check_name(name, kPlayerNameLimit).problem, "is empty.") << name;
  EXPECT_EQ(check_name("\u2801\u2800\u2803", kPlayerNameLimit).problem, "");
}

}  // namespace
}  // namespace snakepit
