// Links as addresses, against the real server's WebSocket.
#include <gmock/gmock.h>

#include <regex>

#include "common/base/qr_code.hpp"
#include "tests/e2e/terminal/pty.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::client {
namespace {

TEST(Links, TheLobbysLinkLetsAFriendIntoAPrivateRoomAndBackAfterACrash) {
  Server server;
  Pty host;
  host.run(server.address() + " --room 'the den' --room-password hush --hold --house-bots 0");
  ASSERT_SHOWS(host, "http://" + server.address() + "/r/the%20den#key=");
  std::smatch link;
  const std::string screen = host.screen();
  ASSERT_TRUE(std::regex_search(screen, link, std::regex("http://\\S+")));
  for (const std::string& line : qr_code_lines(link.str())) ASSERT_SHOWS(host, line);

  Pty friend_pty;
  friend_pty.run("'" + link.str() + "' --name bob");
  ASSERT_SHOWS(host, "0 of 2 ready");
  server.kill();
  ASSERT_SHOWS(friend_pty, "Reconnecting");
  server.restart();
  ASSERT_SHOWS(friend_pty, "of 2 ready");
}

TEST(Links, AWrongPathIsExplainedInOneLine) {
  Server server;
  Process bot({built("snakepit-bot"), "play", "http://" + server.address() + "/wrong/r/den"});
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_THAT(bot.errors(),
              testing::HasSubstr("/wrong/ did not accept a WebSocket (HTTP 404). Check the link."));
}

TEST(Links, TheLoadTesterTakesWsAndWss) {
  Authority authority;
  const Certificate own = authority.issue();
  const Server plain;
  const Server secure({"--tls-cert", own.file, "--tls-key", own.key});
  for (Arguments command : {Arguments{"ws://" + plain.address()},
                            Arguments{"wss://" + secure.address() + "/ws", "--ca", authority.file()}}) {
    command.insert(command.begin(), {built("snakepit-bot"), "load", "--players", "16", "--seconds", "1",
                                     "--threshold", "desyncs=0", "--threshold", "disconnects=0"});
    Process load(command);
    EXPECT_EQ(load.wait(), 0) << load.output() << load.errors();
  }
}

TEST(Links, ReachARoomOnAnotherNodeAndFollowItWhenThatNodeDies) {
  SKIP_WITHOUT_POSTGRES();
  TestDatabase database;
  Server first({"--store", database.url(), "--node-id", "a"});
  Process player({built("snakepit-bot"), "play", first.address(), "--room", "den", "--wrap"});
  ASSERT_TRUE(eventually([&] { return player.errors().find("plays in room") != std::string::npos; }));
  Server front({"--store", database.url(), "--node-id", "b"});
  Process watcher({built("snakepit-bot"), "watch", "http://" + front.address() + "/r/den"});
  ASSERT_TRUE(eventually([&] { return !watcher.output().empty(); })) << watcher.errors();
  first.kill();
  EXPECT_TRUE(eventually([&] { return watcher.errors().find("Reconnected.") != std::string::npos; }))
      << watcher.errors();
}

}  // namespace
}  // namespace snakepit::client
