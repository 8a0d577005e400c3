// The built server at its limits on connections and descriptors.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>

#include <csignal>
#include <list>

#include "common/base/address.hpp"
#include "tests/e2e/server/raw_client.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

TEST(Acceptor, TellsWhoeverIsOverTheLimitAndLetsThemInLater) {
  Server server({"--no-store", "--max-connections", "2"});
  std::list<RawClient> inside;
  for (int i = 0; i < 2; ++i) ASSERT_TRUE(inside.emplace_back(server.address()).greet().has_welcome());
  std::list<RawClient> outside;
  for (int i = 0; i < 100; ++i) outside.emplace_back(server.address()).say_hello();
  for (RawClient& client : outside) {
    const pb::Error error = client.await(pb::ServerMessage::kError).error();
    ASSERT_TRUE(error.code() == pb::ERROR_CODE_UNAVAILABLE && error.closing());
  }
  inside.pop_back();
  EXPECT_TRUE(eventually([&] { return RawClient(server.address()).greet().has_welcome(); }));
}

// Loopback is exempt, so this takes a network of the test's own, with other addresses on it.
struct AcceptorOnANetwork : testing::Test {
  int home = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);

  void SetUp() override {
    if (unshare(CLONE_NEWNET) != 0) GTEST_SKIP() << "only root can make a network namespace";
    Process ip({"ip", "-batch", "-"}, {}, "link set lo up\naddress add 192.0.2.1/24 dev lo\n");
    ASSERT_EQ(ip.wait(), 0) << ip.errors();
  }

  ~AcceptorOnANetwork() override {
    setns(home, CLONE_NEWNET);
    close(home);
  }
};

TEST_F(AcceptorOnANetwork, LimitsEachAddressButLoopback) {
  Server server({"--no-store", "--max-connections-per-address", "2"});
  std::list<RawClient> inside;
  for (const char* from : {"192.0.2.7", "192.0.2.7", "192.0.2.8", "127.0.0.1", "127.0.0.1", "127.0.0.1"})
    ASSERT_TRUE(inside.emplace_back(server.address(), from).greet().has_welcome()) << from;
  EXPECT_THAT(RawClient(server.address(), "192.0.2.7").greet().error().message(), HasSubstr("address"));
  EXPECT_TRUE(logs(server, "refusing 192.0.2.7:"));
  inside.pop_front();
  EXPECT_TRUE(eventually([&] { return RawClient(server.address(), "192.0.2.7").greet().has_welcome(); }));
}

void limit_descriptors(Server& server) {
  const rlimit low{128, 128};  // Half is reserved, and a server starts with about 50.
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_NOFILE, &low, nullptr), 0);
}

std::list<RawClient> use_up_descriptors(Server& server) {
  std::list<RawClient> crowd;
  for (int i = 0; i < 100; ++i) crowd.emplace_back(server.address());
  EXPECT_TRUE(logs(server, "not accepting connections for now"));
  return crowd;
}

TEST(Acceptor, OutOfDescriptorsPausesAcceptingAndNothingElse) {
  Authority authority;
  const Certificate own = authority.issue();
  Server server({"--tls-cert", own.file, "--tls-key", own.key, "--http", "0"});
  limit_descriptors(server);
  RawClient player(server.address());
  ASSERT_TRUE(player.secure(authority.file()) && player.greet("one").has_welcome());

  std::list<RawClient> crowd = use_up_descriptors(server);
  EXPECT_THAT(http_page(server, "/healthz"), testing::StartsWith("HTTP/1.1 200"));
  RawClient waiting(server.address());
  server.process().signal(SIGHUP);
  EXPECT_TRUE(logs(server, "reloaded"));
  EXPECT_TRUE(player.join("pit").has_room());
  for (int tick = 0; tick < 2; ++tick) EXPECT_TRUE(player.await(pb::ServerMessage::kDelta).has_delta());

  crowd.clear();
  EXPECT_TRUE(waiting.secure(authority.file()) && waiting.greet("two").has_welcome());
  server.process().signal(SIGTERM);
  EXPECT_EQ(server.process().wait(), 0) << server.process().errors();
}

TEST(Acceptor, OutOfDescriptorsStillLetsANodeDialItsDatabaseAgain) {
  SKIP_WITHOUT_POSTGRES();
  TestDatabase database;
  Server server({"--store", database.url()});
  ASSERT_TRUE(logs(server, "joined the cluster"));
  limit_descriptors(server);
  const std::list<RawClient> crowd = use_up_descriptors(server);
  const std::string of_the_node =
      " FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
  const std::string cut_at = database.console().run("SELECT clock_timestamp()");
  database.console().run("SELECT pg_terminate_backend(pid)" + of_the_node);
  EXPECT_TRUE(eventually([&] {
    return database.console().number("SELECT count(*)" + of_the_node + " AND backend_start > '" + cut_at +
                                     "'") > 0;
  }));
}

}  // namespace
}  // namespace snakepit::client
