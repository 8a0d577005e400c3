#include <gmock/gmock.h>

#include "client/bot/entries/battlesnake.hpp"

namespace snakepit::client::bot::entries {
namespace {

TEST(BattlesnakeUrl, NamesTheEntryWithoutItsSecrets) {
  EXPECT_EQ(battlesnake_bot("HTTP://localhost:8000/").name, "localhost:8000");
  EXPECT_EQ(battlesnake_bot("https://me:secret@[::1]:8/one/?code=a/b#c").name, "[::1]:8/one");
}

TEST(BattlesnakeUrl, MustBeHttpOrHttps) {
  for (const char* bad : {"", "localhost:8000", "ftp://a", "ws://a", "http://", "http:///a", "http://a b",
                          "http://a:99999", "http://?b", "http://a/\r\nHost: b"}) {
    EXPECT_THROW(battlesnake_bot(bad), std::invalid_argument) << bad;
  }
}

}  // namespace
}  // namespace snakepit::client::bot::entries
