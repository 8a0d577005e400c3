// The built server, over real sockets and a real disk.
#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <list>

#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "client/session/session.hpp"
#include "common/grid/random.hpp"
#include "tests/support/process.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

struct Client {
  Session session;
  Connection connection;

  Client(Loop& loop, const Server& server, const std::string& name, const std::string& room,
         const std::string& mode = "classic")
      : session({name, "a secret of the test"}), connection(loop, parse_address(server.address()), session) {
    pb::Join join;
    join.set_room(room);
    join.set_watch(name.empty());
    join.mutable_settings()->set_mode(mode);
    join.mutable_settings()->set_tick_ms(20);
    session.join(join);
  }

  const View& view() const { return session.view(); }
};

struct RealServer : testing::Test {
  Loop loop;

  bool until(const std::function<bool()>& condition) {
    for (const Time limit = Clock::now() + kPatience; !condition(); loop.wait(Millis(5))) {
      if (Clock::now() > limit) return false;
    }
    return true;
  }

  bool sees_ticks(const Client& client, Tick count) {
    const Tick target = client.view().tick + count;
    return until([&] { return client.view().tick >= target; });
  }
};

// Sends the bytes, ends its half of the connection, and returns the server's last message.
pb::Error answer_to(const Server& server, const std::string& bytes) {
  const int peer = socket(AF_INET, SOCK_STREAM, 0);
  const sockaddr_in to{AF_INET, htons(parse_address(server.address()).port), {htonl(INADDR_LOOPBACK)}};
  EXPECT_EQ(connect(peer, reinterpret_cast<const sockaddr*>(&to), sizeof to), 0);
  send(peer, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  shutdown(peer, SHUT_WR);
  std::string received(1 << 16, '\0');
  received.resize(std::max<ssize_t>(recv(peer, received.data(), received.size(), MSG_WAITALL), 0));
  close(peer);
  pb::ServerMessage last;
  std::string_view rest = received;
  for (std::string_view payload; take_frame(rest, kMaxServerFrameBytes, payload) == Framing::Whole;)
    parse(payload, last);
  return last.error();
}

void expect_one_line(const Arguments& flags, int status, const std::string& advice) {
  Arguments command{built("snakepit-server")};
  command.insert(command.end(), flags.begin(), flags.end());
  Process process(command);
  EXPECT_EQ(process.wait(), status);
  const std::string errors = process.errors();
  EXPECT_THAT(errors, HasSubstr(advice));
  EXPECT_EQ(std::count(errors.begin(), errors.end(), '\n'), 1) << errors;
}

TEST_F(RealServer, SaysInOneLineWhyItCannotStart) {
  Server server;
  expect_one_line({"--listen", server.address()}, 1, "choose another with --listen");
  expect_one_line({"--listen", "127.0.0.1:0", "--data", server.data() / ""}, 1, "another server is using it");
  expect_one_line({"--listen", "127.0.0.1:http"}, 2, "HOST:PORT");
  expect_one_line({"--threads", "0"}, 2, "--help");
  expect_one_line({"--frobnicate"}, 2, "--help");
  expect_one_line({"simulate", "--mode", "chess"}, 2, "classic, wrap");
  expect_one_line({"map", server.data().write("bad.txt", "..\n.x")}, 2, "line 2, column 2");
  expect_one_line({"step", server.data().write("bad.jsonl", "\n{}")}, 2, "line 2: snakes");
}

TEST_F(RealServer, TellsClientsOfSigtermAndExitsZero) {
  Server server({"--threads", "3"});
  Client client(loop, server, "one", "pit");
  ASSERT_TRUE(sees_ticks(client, 3));
  server.process().signal(SIGTERM);
  ASSERT_TRUE(until([&] { return client.session.link() == Link::Reconnecting; }));
  EXPECT_EQ(client.session.problem_code(), pb::ERROR_CODE_SHUTTING_DOWN);
  EXPECT_EQ(server.process().wait(), 0) << server.process().errors();
}

TEST_F(RealServer, ListensOnIpv6) {
  Process process({built("snakepit-server"), "--listen", "[::1]:0", "--no-store"});
  ASSERT_TRUE(eventually([&] { return process.errors().ends_with('\n'); }));
  const std::string log = process.errors();
  if (log.find("cannot listen") != std::string::npos) GTEST_SKIP() << "this machine has no IPv6 loopback";
  Session session({});
  const Connection connection(
      loop, parse_address(log.substr(log.find("[::1]"), log.size() - log.find("[::1]") - 1)), session);
  EXPECT_TRUE(until([&] { return session.link() == Link::Online; }));
}

TEST_F(RealServer, GetsItsErrorThroughToAPeerThatIsStillSending) {
  Server server({"--no-store", "--no-web"});
  Client good(loop, server, "good", "pit");
  pb::ClientMessage message;
  message.mutable_hello()->set_version(kProtocolVersion);
  std::string flood = frame(message);
  message.mutable_leave();
  for (int i = 0; i < 10'000; ++i) append_frame(flood, message);
  EXPECT_EQ(answer_to(server, flood).code(), pb::ERROR_CODE_FLOOD);
  EXPECT_EQ(answer_to(server, std::string(30'000, '\xff')).code(), pb::ERROR_CODE_FRAME_TOO_LARGE);
  EXPECT_EQ(answer_to(server, "GET / HTTP/1.1\r\n\r\n").code(), pb::ERROR_CODE_MALFORMED);
  EXPECT_TRUE(sees_ticks(good, 5));
}

TEST_F(RealServer, PausesOnAFullDiskAndGoesOnAfterIt) {
  Server server({"--house-bots", "2", "--log-level", "info"});
  Client client(loop, server, "one", "pit");
  ASSERT_TRUE(sees_ticks(client, 3));
  // Room for the log's next lines, but for no more of the database's.
  const rlimit full{8192, RLIM_INFINITY};
  const rlimit roomy{RLIM_INFINITY, RLIM_INFINITY};
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_FSIZE, &full, nullptr), 0);
  ASSERT_TRUE(until([&] { return client.session.stalled(); }));
  EXPECT_THAT(server.process().errors(), HasSubstr("play is paused until it works"));
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_FSIZE, &roomy, nullptr), 0);
  ASSERT_TRUE(until([&] { return !client.session.stalled(); }));
  EXPECT_TRUE(sees_ticks(client, 3));
  server.kill();
  Process check({built("snakepit-server"), "check", "--data", server.data() / ""});
  EXPECT_EQ(check.wait(), 0) << check.output();
  EXPECT_THAT(check.output(), HasSubstr("1 rooms"));
}

// Compares each board that it is shown with the one before.
struct Spectator : Client {
  View last;
  int comebacks = 0;

  Spectator(Loop& loop, const Server& server, const std::string& mode)
      : Client(loop, server, "", mode, mode) {
    session.on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
      comebacks += message.has_joined() ? 1 : 0;
      EXPECT_NE(arrival.applied, Applied::Desync);
      if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
      if (last.synced) {
        EXPECT_GE(view().tick, last.tick) << view().room.name;
        EXPECT_TRUE(view().tick > last.tick || same_board(view(), last))
            << view().room.name << " at " << last.tick;
      }
      last = view();
    };
  }
};

TEST_F(RealServer, UndoesNothingThatSpectatorsSawOverTwentyKills) {
  Server server({"--threads", "2", "--house-bots", "1"});
  std::list<Process> bots;
  std::list<Spectator> spectators;
  for (const std::string mode : {"classic", "duel", "naga", "endless"}) {
    bots.emplace_back(Arguments{built("snakepit-bot"), "play", server.address(), "--room", mode, "--mode",
                                mode, "--tick-ms", "20", "--count", "3", "--strategy", "greedy", "--seconds",
                                "280"});
    spectators.emplace_back(loop, server, mode);
  }
  Random random{20};
  for (int kills = 0;; ++kills) {
    for (const Spectator& spectator : spectators) {
      ASSERT_TRUE(until([&] {
        return spectator.comebacks > kills && spectator.view().synced &&
               spectator.view().room.members.size() == 4;
      }));
    }
    for (const Spectator& spectator : spectators) ASSERT_TRUE(sees_ticks(spectator, 1 + random.below(4)));
    if (kills == 20) break;
    const Time moment = Clock::now() + Micros(random.below(20'000));
    while (Clock::now() < moment) loop.wait(moment - Clock::now());
    server.kill();
    server.restart();
  }
  Process check({built("snakepit-server"), "check", "--data", server.data() / ""});
  EXPECT_EQ(check.wait(), 0) << check.output();
  for (Process& bot : bots) EXPECT_TRUE(bot.running()) << bot.errors();
}

}  // namespace
}  // namespace snakepit::client
