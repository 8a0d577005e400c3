// The Python client was written from the protocol doc alone, so this checks the doc against the server.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/certificates.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/process.hpp"

namespace snakepit::client {
namespace {

constexpr const char* kPythonBot = SNAKEPIT_SOURCE_DIR "/client/python/run";

class PythonClient : public testing::TestWithParam<std::string> {};

TEST_P(PythonClient, AgreesWithEverySnapshot) {
  Server server({"--house-bots", "3"});
  Process bot({kPythonBot, "--port", server.port(), "--room", "python", "--mode", GetParam(), "--tick-ms",
               "10", "--ticks", "200"});
  ASSERT_EQ(bot.wait(), 0) << bot.output() << bot.errors();
  const auto tally = nlohmann::json::parse(bot.output());
  EXPECT_EQ(tally["snapshots"], 200);
  EXPECT_EQ(tally["desyncs"], 0);
  EXPECT_GT(tally["turns"], 0);
}

INSTANTIATE_TEST_SUITE_P(Modes, PythonClient,
                         testing::Values("classic", "wrap", "maze", "duel", "naga", "endless", "constrictor"),
                         [](const auto& mode) { return mode.param; });

TEST(PythonClientWithTeams, FollowsJumpsAndOverlappingTeammates) {
  Server server({"--house-bots", "7"});
  Process bot({kPythonBot, "--port", server.port(), "--room", "python", "--mode", "maze", "--map", "quarters",
               "--teams", "2", "--tick-ms", "10", "--ticks", "300"});
  ASSERT_EQ(bot.wait(), 0) << bot.output() << bot.errors();
  const auto tally = nlohmann::json::parse(bot.output());
  EXPECT_EQ(tally["snapshots"], 300);
  EXPECT_EQ(tally["desyncs"], 0);
}

TEST(PythonClientFlags, AnEmptyAuthorityOrPasswordIsRefused) {
  const Server server({"--no-store"});
  for (const char* flag : {"--ca", "--password", "--room-password"}) {
    Process bot({kPythonBot, "--port", server.port(), "--ticks", "1", flag, ""});
    EXPECT_EQ(bot.wait(), 2);
    EXPECT_THAT(bot.errors(), testing::HasSubstr("is empty"));
  }
}

TEST(PythonClientInACluster, ReachesItsRoomFromEitherNodeUnderTlsWithPasswords) {
  SKIP_WITHOUT_POSTGRES();
  TestDatabase database;
  Authority authority;
  const Certificate own = authority.issue();
  const auto flags = [&](const std::string& id) {
    return Arguments{"--store", database.url(), "--node-id", id,           "--tls-cert",
                     own.file,  "--tls-key",    own.key,     "--password", "sesame"};
  };
  const Server first(flags("a"));
  const Server second(flags("b"));
  const auto command = [&](const Server& node, const std::string& ca, const char* ticks) {
    return Arguments{kPythonBot,   "--port",    node.port(), "--ca",    ca,
                     "--password", "sesame",    "--room",    "den",     "--room-password",
                     "moss",       "--tick-ms", "20",        "--ticks", ticks};
  };
  Process resident(command(first, authority.file(), "0"));
  ASSERT_TRUE(eventually([&] { return database.console().number("SELECT count(*) FROM listings") == 1; }))
      << resident.errors();
  for (const Server* node : {&first, &second}) {
    Process visitor(command(*node, authority.file(), "10"));
    EXPECT_EQ(visitor.wait(), 0) << visitor.errors();
  }
  EXPECT_EQ(database.console().number("SELECT count(*) FROM listings"), 1);

  const Authority stranger;
  Process doubter(command(first, stranger.file(), "10"));
  EXPECT_EQ(doubter.wait(), 1);
  EXPECT_THAT(doubter.errors(), testing::HasSubstr("CERTIFICATE_VERIFY_FAILED"));
}

}  // namespace
}  // namespace snakepit::client
