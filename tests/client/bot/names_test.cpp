#include <gmock/gmock.h>

#include "client/bot/bot.hpp"
#include "client/bot/web_client.hpp"

namespace snakepit::client::bot {
namespace {

TEST(BotName, KeepsItsSuffixWithinTheLimit) {
  EXPECT_EQ(bot_name("greedy", "-2"), "greedy-2");
  EXPECT_EQ(bot_name("a-very-long-name-for-a-script", "-12"), "a-very-long-name--12");
  EXPECT_EQ(bot_name("蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇", "-12"), "蛇蛇蛇蛇蛇蛇蛇蛇-12");
  EXPECT_EQ(bot_name("\x1b[2J", ""), "?[2J");
  EXPECT_EQ(bot_name(" ", ""), "bot");
}

TEST(BotName, DiffersBetweenOwners) {
  EXPECT_EQ(owner_suffix("one secret"), owner_suffix("one secret"));
  EXPECT_NE(owner_suffix("one secret"), owner_suffix("another secret"));
}

TEST(Url, IsHttpOrHttpsWithAnOptionalPath) {
  EXPECT_EQ(to_string(parse_url("HTTP://localhost:8000/")), "http://localhost:8000");
  EXPECT_EQ(parse_url("https://[::1]:8/snakes/one/").path, "/snakes/one");
  for (const char* bad : {"", "localhost:8000", "ftp://a", "http://", "http:///a", "http://a b",
                          "http://a:99999", "http://a/?b", "http://u:p@a", "http://a/\r\nHost: b"}) {
    EXPECT_THROW(parse_url(bad), std::invalid_argument) << bad;
  }
}

}  // namespace
}  // namespace snakepit::client::bot
