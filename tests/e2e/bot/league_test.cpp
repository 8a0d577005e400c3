// snakepit-bot submit against the built server, and its workers.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>

#include "tests/e2e/bot/bot_process.hpp"
#include "tests/support/raw_http.hpp"

namespace snakepit::client::bot {
namespace {

using testing::HasSubstr;

struct Submit : testing::Test {
  void start(Arguments flags = {"--league-jobs", "1"}) {
    flags.insert(flags.end(), {"--http", "127.0.0.1:0"});
    server.emplace(flags);
  }

  std::unique_ptr<BotProcess> submit(const std::string& source) {
    return std::make_unique<BotProcess>(
        Arguments{"submit", server->address(), files.write("my.lua", source), "--name", "Zoë"});
  }

  // Zoë's, or -1.
  int games() {
    const int port = number_after(server->process().errors(), "http on 127.0.0.1:");
    const auto table =
        nlohmann::json::parse(raw_http::Call(port, raw_http::get("/v1/leagues/open")).answer().body);
    for (const nlohmann::json& standing : table.at("standings")) {
      if (standing.at("name") == "Zoë" && standing.at("rank") >= 1 && standing.at("rating").is_number())
        return standing.at("games");
    }
    return -1;
  }

  std::vector<pid_t> workers() {
    std::vector<pid_t> children;
    for (const auto& task :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/task", server->process().id()))) {
      std::istringstream ids(contents_of(task.path() / "children"));
      children.insert(children.end(), std::istream_iterator<pid_t>(ids), {});
    }
    return children;
  }

  Scratch files;
  std::optional<Server> server;
};

TEST_F(Submit, AnAcceptedScriptIsRankedAndSurvivesAKill) {
  start();
  ASSERT_EQ(submit("\xEF\xBB\xBF"
                   "function move()\r\nend\r\n")
                ->wait(),
            0);
  int counted = 0;
  ASSERT_TRUE(eventually([&] { return (counted = games()) > 0; }));
  server->kill();
  server->restart();
  EXPECT_GE(games(), counted);
}

TEST_F(Submit, AScriptThatFailsIsRefusedWithItsFileAndLine) {
  start();
  const auto refused = submit("function move()\n  while true do end\nend");
  EXPECT_EQ(refused->wait(), 1);
  EXPECT_THAT(refused->errors(), HasSubstr("my.lua:2: stopped after 5 million instructions"));
  EXPECT_EQ(games(), -1);
}

TEST_F(Submit, TheServerReplacesAWorkerThatIsKilled) {
  start();
  ASSERT_TRUE(eventually([&] { return workers().size() == 1; }));
  const pid_t first = workers().front();
  kill(first, SIGKILL);
  EXPECT_EQ(submit("function move() end")->wait(), 0);
  EXPECT_THAT(workers(), testing::Not(testing::Contains(first)));
}

TEST_F(Submit, WithNoJobsNoWorkerStartsAndTheAuthorIsTold) {
  start({"--league-jobs", "0"});
  const auto refused = submit("function move() end");
  EXPECT_EQ(refused->wait(), 1);
  EXPECT_THAT(refused->errors(), HasSubstr("turned bots off"));
  EXPECT_THAT(workers(), testing::IsEmpty());
}

}  // namespace
}  // namespace snakepit::client::bot
