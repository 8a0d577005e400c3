// The built server under TLS, with a private authority.
#include <gmock/gmock.h>
#include <openssl/ssl.h>

#include <csignal>
#include <list>
#include <thread>

#include "tests/e2e/server/raw_client.hpp"
#include "tests/support/certificates.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

struct UnderTls : testing::Test {
  Authority authority;
  Certificate own = authority.issue();
  Arguments flags{"--no-store", "--tls-cert", own.file, "--tls-key", own.key};

  bool gets_in(const Server& server, const Authority& trusted, int version = 0) {
    RawClient client(server.address());
    return client.secure(trusted.file(), version) && client.greet().has_welcome();
  }

  void install(const Certificate& certificate) const {
    std::filesystem::copy(certificate.file, own.file, std::filesystem::copy_options::overwrite_existing);
    std::filesystem::copy(certificate.key, own.key, std::filesystem::copy_options::overwrite_existing);
  }
};

void expect_bot_is_told(const Server& server, const Arguments& flags, const std::string& advice) {
  Process bot(Arguments{built("snakepit-bot"), "play", server.address(), "--seconds", "50"} + flags);
  EXPECT_NE(bot.wait(), 0);
  const std::string errors = bot.errors();
  EXPECT_THAT(errors, HasSubstr(advice));
  EXPECT_EQ(std::count(errors.begin(), errors.end(), '\n'), 1) << errors;
}

TEST_F(UnderTls, ABotPlaysWithThePassword) {
  Server server(flags + Arguments{"--password", "sesame", "--threads", "2"});
  Process bot({built("snakepit-bot"), "play", server.address(), "--ca", authority.file(), "--password",
               "sesame", "--room", "pit", "--tick-ms", "10", "--seconds", "280"});
  RawClient other(server.address());
  ASSERT_TRUE(other.secure(authority.file()));
  other.greet("other", "sesame");
  ASSERT_TRUE(eventually([&] {
    std::this_thread::sleep_for(Millis(100));  // Within the limit on requests.
    return other.rooms().total() == 1;
  })) << bot.errors();
  EXPECT_EQ(other.join("pit").room().members_size(), 2);
  for (int tick = 0; tick < 10; ++tick) ASSERT_TRUE(other.await(pb::ServerMessage::kDelta).has_delta());
  expect_bot_is_told(server, {"--ca", authority.file()}, "password");

  server.process().signal(SIGTERM);
  EXPECT_EQ(other.await(pb::ServerMessage::kError).error().code(), pb::ERROR_CODE_SHUTTING_DOWN);
  EXPECT_EQ(other.next(), std::nullopt);
  EXPECT_NE(SSL_get_shutdown(other.tls()) & SSL_RECEIVED_SHUTDOWN, 0);
  EXPECT_EQ(server.process().wait(), 0) << server.process().errors();
}

TEST_F(UnderTls, EachMismatchGetsAClearLine) {
  install(authority.issue("DNS:other.example"));
  Server server(flags);
  expect_bot_is_told(server, {"--ca", authority.file()}, "another name");
  expect_bot_is_told(server, {"--tls"}, "not trusted");
  expect_bot_is_told(server, {}, "connect with --tls");
  EXPECT_TRUE(logs(server, "the peer does not speak TLS"));
  expect_bot_is_told(Server({"--no-store"}), {"--ca", authority.file()}, "does not speak TLS");

  // Its first byte is that of a TLS record.
  RawClient plain(server.address());
  plain.send_bytes("\x16\x22\x14" + std::string(20, '\0'));
  EXPECT_THAT(plain.await(pb::ServerMessage::kError).error().message(), HasSubstr("--tls"));
}

TEST_F(UnderTls, VersionsBefore12AreRefusedAndCounted) {
  Server server(flags + Arguments{"--http", "0"});
  EXPECT_TRUE(gets_in(server, authority, TLS1_3_VERSION));
  EXPECT_TRUE(gets_in(server, authority, TLS1_2_VERSION));
  EXPECT_FALSE(gets_in(server, authority, TLS1_1_VERSION));
  EXPECT_TRUE(logs(server, "unsupported protocol"));
  EXPECT_THAT(http_page(server, "/metrics"), HasSubstr("{cause=\"handshake\"} 1\n"));
}

TEST_F(UnderTls, SighupTakesGoodFilesKeepsTheOldOverBadAndDropsNobody) {
  Server server(flags);
  RawClient early(server.address());
  ASSERT_TRUE(early.secure(authority.file()) && early.greet().has_welcome());
  Authority next;
  const Certificate fresh = next.issue();
  const std::vector<std::pair<Certificate, std::string>> bad{
      {{fresh.file, next.issue().key}, "cannot use the key"},
      {{fresh.key, fresh.key}, "cannot use the certificate"},
      {next.issue("IP:127.0.0.1", 0), "out of date"}};
  for (const auto& [certificate, why] : bad) {
    install(certificate);
    server.process().signal(SIGHUP);
    ASSERT_TRUE(logs(server, why));
    EXPECT_TRUE(gets_in(server, authority));
    EXPECT_TRUE(early.answers_ping());
  }
  install(fresh);
  server.process().signal(SIGHUP);
  ASSERT_TRUE(logs(server, "reloaded"));
  EXPECT_TRUE(gets_in(server, next));
  EXPECT_FALSE(gets_in(server, authority));
  EXPECT_TRUE(early.answers_ping());
}

TEST_F(UnderTls, ACertificateThatWasNotRenewedIsNoticed) {
  Server server(flags + Arguments{"--http", "0"});
  EXPECT_TRUE(logs(server, "expires soon"));
  server.process().signal(SIGHUP);
  EXPECT_TRUE(logs(server, "unchanged"));
  const std::string metrics = http_page(server, "/metrics");
  const std::string series = "\nsnakepit_certificate_expiry_seconds ";
  const double seconds_left = std::stod(metrics.substr(metrics.find(series) + series.size())) -
                              static_cast<double>(std::time(nullptr));
  EXPECT_THAT(seconds_left, testing::AllOf(testing::Gt(0), testing::Lt(14 * 86'400)));
}

TEST(Sighup, IsHarmlessWithoutTls) {
  Server server({"--no-store"});
  server.process().signal(SIGHUP);
  ASSERT_TRUE(logs(server, "nothing to reload"));
  EXPECT_TRUE(RawClient(server.address()).greet().has_welcome());
}

TEST_F(UnderTls, BadFilesStopTheStart) {
  const std::string locked = own.key + ".locked";
  ASSERT_EQ(Process({"openssl", "pkey", "-in", own.key, "-aes128", "-passout", "pass:sesame", "-out", locked})
                .wait(),
            0);
  const std::vector<std::pair<std::string, std::string>> keys{
      {locked, "no passphrase"}, {own.key + ".absent", "No such file"}, {authority.issue().key, "mismatch"}};
  for (const auto& [key, why] : keys) {
    for (const char* task : {"--check-config", "--no-store"}) {
      Process server({built("snakepit-server"), task, "--listen", "127.0.0.1:0", "--tls-cert", own.file,
                      "--tls-key", key});
      EXPECT_EQ(server.wait(), 2);
      EXPECT_THAT(server.errors(), HasSubstr(why));
    }
  }
}

TEST_F(UnderTls, ABadFileIsTracedToItsLineOfTheConfig) {
  const Scratch folder;
  const std::string config = folder.write("pit.toml", "\ntls_cert = 'absent.pem'\ntls_key = 'absent.key'");
  Process server({built("snakepit-server"), "--check-config", "--config", config});
  EXPECT_EQ(server.wait(), 2);
  EXPECT_THAT(server.errors(), HasSubstr("pit.toml:2: tls_cert"));
}

TEST_F(UnderTls, StalledHandshakesMakeWayAndTimeOut) {
  Server server(flags + Arguments{"--log-level", "debug"});
  std::list<RawClient> stalled;
  for (int i = 0; i < 520; ++i)
    stalled.emplace_back(server.address()).send_bytes(i % 2 == 0 ? "" : "\x16\x03");
  EXPECT_TRUE(gets_in(server, authority));
  EXPECT_TRUE(logs(server, "others were waiting"));
  for (RawClient& client : stalled) ASSERT_EQ(client.next(), std::nullopt);
  EXPECT_TRUE(logs(server, "over 5 seconds"));
}

TEST_F(UnderTls, ARefusalIsReadable) {
  Server server(flags + Arguments{"--max-connections", "1"});
  RawClient first(server.address());
  ASSERT_TRUE(first.secure(authority.file()) && first.greet().has_welcome());
  RawClient second(server.address());
  ASSERT_TRUE(second.secure(authority.file()));
  EXPECT_THAT(second.greet().error().message(), HasSubstr("full"));
}

TEST_F(UnderTls, ABacklogArrivesWholeAndInOrder) {
  constexpr std::uint64_t kPings = 8000;  // Their answers overflow the kernel's buffers.
  Server server(flags + Arguments{"--requests-per-second", "1000000", "--log-level", "debug"});
  RawClient slow(server.address());
  RawClient other(server.address());
  ASSERT_TRUE(slow.secure(authority.file()) && slow.greet("slow").has_welcome());
  ASSERT_TRUE(other.secure(authority.file()) && other.greet().has_welcome());
  std::string requests;
  pb::ClientMessage message;
  for (std::uint64_t echo = 1; echo <= kPings; ++echo) {
    message.mutable_ping()->set_echo(echo);
    append_frame(requests, message);
  }
  message.mutable_join()->set_room("all read");
  slow.send_bytes(requests + frame(message));
  ASSERT_TRUE(eventually([&] { return other.rooms().total() == 1; }));
  for (std::uint64_t echo = 1; echo <= kPings; ++echo)
    ASSERT_EQ(slow.await(pb::ServerMessage::kPong).pong().echo(), echo);
  EXPECT_TRUE(slow.await(pb::ServerMessage::kKeyframe).has_keyframe());
}

TEST_F(UnderTls, KeyUpdatesWorkButAreNoWayToFlood) {
  Server server(flags);
  RawClient client(server.address());
  ASSERT_TRUE(client.secure(authority.file()) && client.greet().has_welcome());
  int updates = 0;
  while (updates < 150 && SSL_key_update(client.tls(), SSL_KEY_UPDATE_REQUESTED) == 1 &&
         client.answers_ping())
    ++updates;
  EXPECT_THAT(updates, testing::AllOf(testing::Gt(20), testing::Lt(100)));
}

}  // namespace
}  // namespace snakepit::client
