#include <gmock/gmock.h>

#include "client/bot/online/identity.hpp"

namespace snakepit::client::bot::online {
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

}  // namespace
}  // namespace snakepit::client::bot::online
