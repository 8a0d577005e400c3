#include <gmock/gmock.h>

#include "client/bot/entries/url.hpp"
#include "client/bot/play/bot.hpp"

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

std::string whole(const Url& url) { return to_string(url) + url.query; }

TEST(Url, FollowsALocationOfAnyForm) {
  const Url from = parse_url("https://a:1/x/y?k");
  EXPECT_EQ(whole(redirected(from, "http://b/z")), "http://b/z");
  EXPECT_EQ(whole(redirected(from, "//b/z")), "https://b/z");
  EXPECT_EQ(whole(redirected(from, "/z?to=http://c")), "https://a:1/z?to=http://c");
  EXPECT_EQ(whole(redirected(from, "z/")), "https://a:1/x/z/");
  EXPECT_THROW(redirected(from, "file:///z"), std::invalid_argument);
}

TEST(Url, IsHttpOrHttpsAndKeepsItsPathAndQuery) {
  EXPECT_EQ(whole(parse_url("HTTP://localhost:8000/")), "http://localhost:8000/");
  EXPECT_EQ(whole(with_segment(parse_url("https://[::1]:8/one/?code=a/b#c"), "move")),
            "https://[::1]:8/one/move?code=a/b");
  EXPECT_EQ(whole(with_segment(parse_url("http://a?b"), "end")), "http://a/end?b");
  for (const char* bad : {"", "localhost:8000", "ftp://a", "http://", "http:///a", "http://a b",
                          "http://a:99999", "http://?b", "http://u:p@a", "http://a/\r\nHost: b"}) {
    EXPECT_THROW(parse_url(bad), std::invalid_argument) << bad;
  }
}

}  // namespace
}  // namespace snakepit::client::bot
