// The Python client was written from the protocol doc alone, so this checks the doc against the server.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace snakepit {
namespace {

constexpr const char* kPythonBot = SNAKEPIT_SOURCE_DIR "/client/python/run";

class PythonClient : public testing::TestWithParam<std::string> {};

TEST_P(PythonClient, AgreesWithEverySnapshot) {
  Server server({"--house-bots", "3"});
  const std::string port = server.address().substr(server.address().find(':') + 1);
  Process bot({kPythonBot, "--port", port, "--room", "python", "--mode", GetParam(), "--tick-ms", "10",
               "--ticks", "200"});
  ASSERT_EQ(bot.wait(), 0) << bot.output() << bot.errors();
  const auto tally = nlohmann::json::parse(bot.output());
  EXPECT_EQ(tally["snapshots"], 200);
  EXPECT_EQ(tally["desyncs"], 0);
  EXPECT_GT(tally["turns"], 0);
}

INSTANTIATE_TEST_SUITE_P(Modes, PythonClient,
                         testing::Values("classic", "wrap", "maze", "duel", "naga", "endless"),
                         [](const auto& mode) { return mode.param; });

}  // namespace
}  // namespace snakepit
