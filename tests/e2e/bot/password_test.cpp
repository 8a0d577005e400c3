// Each command of snakepit-bot at a server with a password.
#include <gmock/gmock.h>

#include "tests/e2e/bot/bot_process.hpp"

namespace snakepit::client::bot {
namespace {

using testing::HasSubstr;

TEST(BotPasswords, OpenTheServerAndAPrivateRoom) {
  Server server({"--password", "sesame"});
  BotProcess player({"play", server.address(), "--password", "sesame", "--room", "den", "--room-password",
                     "hush", "--tick-ms", "10"});
  ASSERT_TRUE(player.says("plays in room den"));
  Arguments watch{built("snakepit-bot"), "watch", server.address(), "--room", "den", "--ticks", "2"};
  Process stranger(watch);
  Process outsider(watch, {"SNAKEPIT_PASSWORD=sesame"});
  watch.insert(watch.end(), {"--room-password", "hush"});
  const Scratch files;
  Process guest(watch, {"SNAKEPIT_PASSWORD_FILE=" + files.write("password", "sesame\r\n")});
  EXPECT_EQ(stranger.wait(), 1);
  EXPECT_THAT(stranger.errors(), HasSubstr("Check --password."));
  EXPECT_EQ(outsider.wait(), 1);
  EXPECT_THAT(outsider.errors(), HasSubstr("Check --room-password."));
  EXPECT_EQ(guest.wait(), 0) << guest.errors();
}

TEST(BotPasswords, TheLoadTokenStandsInForOneOnEveryKindOfConnection) {
  Server server({"--password", "sesame", "--load-token", "a token for the load test"});
  Process load({built("snakepit-bot"), "load", server.address(), "--players", "4", "--spectators", "2",
                "--seconds", "0.5", "--tick-ms", "10", "--room-password", "hush"},
               {"SNAKEPIT_LOAD_TOKEN=a token for the load test"});
  EXPECT_EQ(load.wait(), 0) << load.errors();
}

TEST(BotPasswords, AMatchWithNoServerIgnoresTheUsersVariables) {
  const Scratch files;
  Process match({built("snakepit-bot"), "match", "wander", "greedy", "--games", "2", "--max-ticks", "20",
                 "--out", files / "out"},
                {"SNAKEPIT_PASSWORD=sesame", "SNAKEPIT_CA=absent.pem", "SNAKEPIT_CONFIG=absent.toml"});
  EXPECT_EQ(match.wait(), 0) << match.errors();
}

}  // namespace
}  // namespace snakepit::client::bot
