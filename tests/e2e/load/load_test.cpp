// snakepit-bot load against a real server. Nothing here depends on how fast the machine is.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace snakepit::client {
namespace {

using nlohmann::json;
using testing::HasSubstr;

Arguments load_command(const std::string& address, const Arguments& flags) {
  Arguments command{built("snakepit-bot"), "load", address, "--tick-ms", "20"};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

bool starts_measuring(const Process& load) {
  return eventually([&] { return load.errors().find("All have joined") != std::string::npos; });
}

TEST(Load, PlaysVerifiesAndReports) {
  Server server;
  const Scratch files;
  Process load(
      load_command(server.address(), {"--players", "20", "--spectators", "5", "--seconds", "2", "--json",
                                      "--threshold", "desyncs=0", "--html", files / "report.html"}));
  ASSERT_EQ(load.wait(), 0) << load.errors();
  const json report = json::parse(load.output());
  EXPECT_EQ(report["players"], 20);
  EXPECT_EQ(report["disconnects"], 0);
  EXPECT_GT(report["snapshots"], 25);
  EXPECT_GT(report["turns"], 0);
  EXPECT_GT(report["bytes_per_snapshot"], 10);
  for (const char* percentiles : {"tick_late_ms", "turn_latency_ms"}) {
    EXPECT_LE(report[percentiles]["p50"], report[percentiles]["p99"]);
    EXPECT_LE(report[percentiles]["p99"], report[percentiles]["max"]);
    EXPECT_GT(report[percentiles]["max"], 0);
  }
  EXPECT_THAT(contents_of(files / "report.html"), HasSubstr("<polyline"));
}

TEST(Load, ThreadsShareThePlayersAndTheServersLoadIsPlotted) {
  Server server({"--http", "127.0.0.1:0"});
  const std::string log = server.process().errors();
  const std::string http = std::to_string(std::stoi(log.substr(log.find("http on 127.0.0.1:") + 18)));
  const Scratch files;
  Process load(
      load_command(server.address(), {"--players", "32", "--spectators", "3", "--seconds", "2", "--threads",
                                      "2", "--http", http, "--json", "--html", files / "report.html"}));
  ASSERT_EQ(load.wait(), 0) << load.errors();
  const json report = json::parse(load.output());
  EXPECT_EQ(report["players"], 32);
  EXPECT_GT(std::min(report["threads"][0]["snapshots"], report["threads"][1]["snapshots"]), 0);
  EXPECT_GT(report["join_ms"]["p95"], 0);
  EXPECT_GT(report["server_memory_mb"], 1);
  EXPECT_THAT(contents_of(files / "report.html"), HasSubstr("Server's commit time"));
}

TEST(Load, SeveralSourceAddressesAreAllUsed) {
  Server server({"--log-level", "debug"});
  Process load(load_command(server.address(),
                            {"--players", "4", "--seconds", "0.5", "--source", "127.0.0.2,127.0.0.3"}));
  ASSERT_EQ(load.wait(), 0) << load.errors();
  EXPECT_TRUE(eventually([&] { return server.process().errors().find("127.0.0.3:") != std::string::npos; }));
  EXPECT_THAT(server.process().errors(), HasSubstr("127.0.0.2:"));
}

TEST(Load, AThresholdCanStopItEarly) {
  Server server;
  Process load(load_command(server.address(), {"--players", "8", "--seconds", "3600", "--threshold",
                                               "snapshots=1", "--stop-early"}));
  EXPECT_EQ(load.wait(), 1);
  EXPECT_THAT(load.errors(), HasSubstr("Stopped early: snapshots is"));
}

TEST(Load, FailsOnARegressionFromABaselineOfTheFirstRelease) {
  Server server;
  const Scratch files;
  const std::string old = files.write(
      "old.json", R"({"snapshots": 9, "bytes_per_snapshot": 2.5, "tick_late_ms": {"p50": null}})");
  Process load(load_command(server.address(), {"--players", "8", "--seconds", "0.5", "--baseline", old,
                                               "--max-regression", "20", "--junit", files / "load.xml"}));
  EXPECT_EQ(load.wait(), 1) << load.errors();
  EXPECT_THAT(load.output(), testing::ContainsRegex("bytes_per_snapshot +[0-9.]+ +2.50 +\\+[0-9]+%"));
  EXPECT_THAT(contents_of(files / "load.xml"), HasSubstr("the baseline allows 3.001"));
}

TEST(Load, FollowsAScenario) {
  Server server;
  const Scratch files;
  files.write("breaks.lua", "function move(board)\n  error('on purpose')\nend\n");
  const std::string scenario = files.write("scenario.toml", R"(
    players = 8
    slow_readers = 2
    churn_per_second = 2
    mix = [{strategy = "survivor"}, {script = "breaks.lua"}]
    stage = [{kind = "ramp", players = 16, seconds = 1}, {kind = "spike", players = 40, seconds = 2},
             {kind = "hold", seconds = 0.2}, {kind = "hold", seconds = 0.2}])");
  Process load(load_command(server.address(), {"--scenario", scenario, "--json"}));
  ASSERT_EQ(load.wait(), 0) << load.errors();
  const json report = json::parse(load.output());
  EXPECT_GT(report["stages"][1]["players"], 16);
  EXPECT_LE(report["stages"][3]["players"], 16);
  EXPECT_EQ(report["desyncs"], 0);
  EXPECT_GT(report["script_errors"], 0);
  EXPECT_THAT(load.errors(), HasSubstr("breaks.lua:2: on purpose"));
}

TEST(Load, AFrozenServerMissesTicksAndFailsTheThreshold) {
  Server server;
  Process load(
      load_command(server.address(), {"--players", "8", "--seconds", "2", "--threshold", "missed_ticks=0"}));
  ASSERT_TRUE(starts_measuring(load));
  server.process().signal(SIGSTOP);
  EXPECT_EQ(load.wait(), 1);
  EXPECT_THAT(load.output(), HasSubstr("FAILED  missed_ticks"));
}

TEST(Load, FailsWithNoThresholdIfItsPlayersAreGoneAtTheEnd) {
  Server server;
  Process load(load_command(server.address(), {"--players", "8", "--seconds", "2", "--json"}));
  ASSERT_TRUE(starts_measuring(load));
  server.kill();
  EXPECT_EQ(load.wait(), 1);
  const json report = json::parse(load.output());
  EXPECT_THAT(report["failure"].get<std::string>(), HasSubstr("8 of the players were gone at the end"));
  EXPECT_GT(report["missed_ticks"], 0);
  EXPECT_EQ(report["stages"][0]["missed_ticks"], report["missed_ticks"]);
}

TEST(Load, CountsDisconnectsAndStillReportsWhenStopped) {
  Server server;
  Process load(load_command(server.address(), {"--players", "8", "--seconds", "600", "--json"}));
  ASSERT_TRUE(starts_measuring(load));
  server.kill();
  server.restart();
  load.signal(SIGINT);
  EXPECT_EQ(load.wait(), 1);
  const json report = json::parse(load.output());
  EXPECT_EQ(report["disconnects"], 8);
  EXPECT_EQ(report["passed"], false);
}

TEST(Load, FindMaxStopsAtItsCeiling) {
  Server server;
  Process load(load_command(server.address(), {"--find-max", "--players", "8", "--max-players", "16",
                                               "--seconds", "0.5", "--threshold", "desyncs=0", "--json"}));
  ASSERT_EQ(load.wait(), 0) << load.errors();
  EXPECT_EQ(json::parse(load.output())["max_players"], 16);
  EXPECT_THAT(load.errors(), HasSubstr("may hold more"));
}

TEST(Load, RefusesInOneLine) {
  Server server;
  const auto refuses = [](const Arguments& command, int status, const char* cause) {
    Process load(command);
    EXPECT_EQ(load.wait(), status);
    const std::string errors = load.errors();
    EXPECT_THAT(errors, HasSubstr(cause));
    EXPECT_EQ(std::count(errors.begin(), errors.end(), '\n'), 1) << errors;
  };
  refuses(load_command(server.address(), {"--mode", "chess"}), 1, "Not everyone could join");
  refuses(load_command(server.address(), {"--seconds", "nan"}), 2, "--seconds");
  refuses(load_command(server.address(), {"--threshold", "speed=1"}), 2, "no figure called speed");
  refuses(load_command(server.address(), {"--html", server.data() / "absent/report.html"}), 2,
          "cannot write");
  refuses(
      {"/bin/sh", "-c", R"(ulimit -n 100 && exec "$0" load "$1")", built("snakepit-bot"), server.address()},
      2, "Raise ulimit -n");
  server.kill();
  refuses(load_command(server.address(), {}), 1, "Cannot connect");
}

}  // namespace
}  // namespace snakepit::client
