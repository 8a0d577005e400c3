#include "server/session/word_list.hpp"

#include <gmock/gmock.h>

namespace snakepit::server {
namespace {

TEST(WordList, RefusesAWordHoweverItIsDisguised) {
  const WordList list("toad\nsmelly sock\n");
  for (const char* name :
       {"toad", "TOAD", "xXToadXx", "t o a d", "t.0.4.d", "tóäd", "ｔｏａｄ", "tоаd", "Sme11y_$ock"})
    EXPECT_TRUE(list.refuses(name)) << name;
  for (const char* name : {"road", "toa", "sock", ""}) EXPECT_FALSE(list.refuses(name)) << name;
}

TEST(WordList, AShortWordCountsOnlyAlone) {
  const WordList list("rat");
  for (const char* name : {"Rat", "big rat", "r-a-t"}) EXPECT_TRUE(list.refuses(name)) << name;
  EXPECT_FALSE(list.refuses("Pirate"));
}

TEST(WordList, RefusesASymbolAnywhere) { EXPECT_TRUE(WordList("🐸").refuses("Ann🐸")); }

TEST(WordList, ReadsAFileAsEditorsSaveIt) {
  const WordList list("\xEF\xBB\xBF# Animals\r\n\r\n  Toad \t# green\r\nnewt\rfrog");
  EXPECT_EQ(list.size(), 3);
  for (const char* name : {"toad", "newt", "frog"}) EXPECT_TRUE(list.refuses(name)) << name;
  EXPECT_FALSE(list.refuses("green animals"));
}

TEST(WordList, NamesTheLineThatItCannotRead) {
  for (const char* text : {"newt\ntoad, frog", "newt\r\ncr\xE8me"}) {
    EXPECT_THAT([&] { return WordList(text); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("line 2")));
  }
}

}  // namespace
}  // namespace snakepit::server
