// That the built server does as its settings say.
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/e2e/server/raw_client.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

TEST(Settings, ComeFromTheFileThenVariablesThenFlags) {
  const Scratch folder;
  const std::string file = folder.write("pit.toml", "password = 'file'\nhouse_bots = 1\nno_store = true\n");
  Server server({"--no-store", "--password", "flag"},
                {"SNAKEPIT_CONFIG=" + file, "SNAKEPIT_PASSWORD=variable", "SNAKEPIT_HOUSE_BOTS=2",
                 "SNAKEPIT_PORT=tcp://192.0.2.1:7777", "SNAKEPIT_SERVICE_HOST=192.0.2.1"});
  for (const char* wrong : {"", "file", "variable"})
    EXPECT_EQ(RawClient(server.address()).greet("one", wrong).error().code(), pb::ERROR_CODE_WRONG_PASSWORD);
  RawClient client(server.address());
  ASSERT_TRUE(client.greet("one", "flag").has_welcome());
  EXPECT_EQ(client.join("pit").room().settings().house_bots(), 2U);
  EXPECT_THAT(server.process().errors(), testing::Not(HasSubstr("warning")));
}

TEST(Settings, OpenStandingRooms) {
  const Scratch folder;
  folder.write("yard.txt", "........\n........\n........\n...#....\n........\n........\n");
  folder.write("club", "sesame\r\n");
  const std::string file =
      folder.write("pit.toml",
                   "[[room]]\nname = 'Yard'\nmap = 'yard.txt'\nseats = 2\nhouse_bots = 1\n"
                   "[[room]]\nname = 'Club'\nmode = 'duel'\npassword_file = 'club'\n");
  Server server({"--config", file});
  RawClient client(server.address());
  client.greet("one");
  std::vector<std::string> listed;
  const pb::RoomList list = client.rooms();
  for (const pb::RoomSummary& room : list.rooms())
    listed.push_back(room.name() + " " + room.mode() + (room.standing() ? " standing" : "") +
                     (room.locked() ? " locked" : ""));
  EXPECT_THAT(listed, testing::UnorderedElementsAre("Yard maze standing", "Club duel standing locked"));
  EXPECT_EQ(client.join("club", "guess").error().code(), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(client.join("club", "sesame").room().settings().mode(), "duel");

  RawClient other(server.address());
  other.greet("two");
  EXPECT_EQ(other.join("yard").room().settings().seats(), 2U);
  EXPECT_EQ(other.await(pb::ServerMessage::kKeyframe).keyframe().width(), 8U);
}

TEST(Settings, LeadCheckAndBackupToTheStore) {
  Server server;
  const Scratch folder;
  const std::string file =
      folder.write("pit.toml", "password_file = 'absent'\ndata = '" + server.data() / "" + "'");
  Process backup({built("snakepit-server"), "backup", "--config", file, folder / "copy"});
  EXPECT_EQ(backup.wait(), 0) << backup.errors();
  Process check({built("snakepit-server"), "check"}, {"SNAKEPIT_DATA=" + folder / "copy"});
  EXPECT_EQ(check.wait(), 0) << check.errors();
  Process by_flag({built("snakepit-server"), "check", "--data", folder / "copy"},
                  {"SNAKEPIT_STORE=postgresql:///pit?host=" + folder / "absent"});
  EXPECT_EQ(by_flag.wait(), 0) << by_flag.errors();
}

TEST(Settings, CanBeCheckedBesideARunningServer) {
  Server server;
  const Arguments check{built("snakepit-server"), "--check-config"};
  Process good(
      check + Arguments{"--listen", server.address(), "--data", server.data() / "", "--password", "sesame"},
      {"SNAKEPIT_THREADS=2"});
  EXPECT_EQ(good.wait(), 0) << good.errors();
  EXPECT_THAT(good.output(), testing::AllOf(HasSubstr("SNAKEPIT_THREADS = 2\n"), testing::EndsWith("ok\n"),
                                            testing::Not(HasSubstr("sesame"))));
  const std::string file = server.data().write("pit.toml", "\nthraeds = 2");
  Process bad(check + Arguments{"--config", file});
  EXPECT_EQ(bad.wait(), 2);
  EXPECT_EQ(bad.errors(),
            "snakepit-server: " + file + ":2: 'thraeds' is not a setting. Did you mean 'threads'?\n");
  Process stray(check + Arguments{"--stor=postgresql://me:sesame@db"});
  EXPECT_EQ(stray.wait(), 2);
  EXPECT_EQ(
      stray.errors(),
      "snakepit-server: '--stor' was not expected. Did you mean --store? Run with --help for the flags.\n");
}

TEST(Settings, NameANodeOfACluster) {
  SKIP_WITHOUT_POSTGRES();
  const TestDatabase database;
  const std::string url =
      database.url() + (database.url().find('?') == std::string::npos ? "?" : "&") + "password=sesame";
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);

  Server usual({}, {"SNAKEPIT_STORE=" + url});
  EXPECT_TRUE(logs(usual, "joined the cluster as " + std::string(host.data()) + ":" + usual.port() + ", at " +
                              usual.address()));
  Server named({"--store", url, "--node-id", "second", "--advertise", "localhost"});
  ASSERT_TRUE(logs(named, "joined the cluster as second"));
  EXPECT_EQ(RawClient(named.address()).greet().welcome().nodes(0), "localhost:" + named.port());
  named.process().signal(SIGTERM);
  EXPECT_EQ(named.process().wait(), 0);
  EXPECT_THAT(named.process().errors(), testing::Not(HasSubstr("sesame")));
}

std::vector<std::string> messages_in(const std::string& log) {
  std::vector<std::string> messages;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const auto object = nlohmann::json::parse(line);
    EXPECT_THAT(object.at("time").get<std::string>(), testing::MatchesRegex("....-..-..T..:..:..\\....Z"));
    messages.push_back(object.at("level").get<std::string>() + " " + object.at("message").get<std::string>());
  }
  return messages;
}

TEST(JsonLog, IsOneObjectALineWhateverTheTextHolds) {
  const Scratch maps;
  maps.write("a\"\\\n\xff\x1b{}%v.txt", "not a map");
  Server server({"--log-format", "json", "--log-level", "debug", "--maps", maps / ""});
  EXPECT_TRUE(RawClient(server.address()).greet("\"}\\ 蛇").has_welcome());
  Process second({built("snakepit-server"), "--log-format", "json", "--listen", server.address()});
  EXPECT_EQ(second.wait(), 1);
  EXPECT_THAT(messages_in(second.errors()),
              testing::ElementsAre(testing::StartsWith("critical cannot listen")));
  server.process().signal(SIGTERM);
  ASSERT_EQ(server.process().wait(), 0);
  const std::vector<std::string> messages = messages_in(server.process().errors());
  EXPECT_THAT(messages, testing::Contains(HasSubstr("a\"\\???{}%v.txt")));
  EXPECT_THAT(messages, testing::Contains(HasSubstr("\"}\\ 蛇")));
  EXPECT_THAT(messages, testing::Contains("info shutting down"));
}

}  // namespace
}  // namespace snakepit::client
