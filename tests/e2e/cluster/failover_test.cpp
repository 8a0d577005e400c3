// Matches outlive nodes and the database. Each Witness checks all along that there is one history.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/e2e/cluster/real_cluster.hpp"

namespace snakepit::client {
namespace {

struct Failover : RealCluster {
  using Games = std::map<std::string, std::uint32_t>;

  // Ranked rooms tick slowly, so fast ones beside them keep a commit in flight whenever disaster strikes.
  std::optional<Process> load;

  void SetUp() override {
    RealCluster::SetUp();
    if (IsSkipped()) return;
    start_nodes();
    for (std::size_t i = 0; i < 6; ++i) {
      const std::string room = "room" + std::to_string(i);
      const std::string mode = i == 0 ? "duel" : "classic";
      enter(i, room + "-one", room, mode);
      enter(i + 1, room + "-two", room, mode);
      enter(i + 2, "", room, mode);
      enter(i, "", room, mode);
    }
    load.emplace(Arguments{built("snakepit-bot"), "load", nodes[0]->address(), "--players", "36",
                           "--room-size", "4", "--spectators", "9", "--tick-ms", "20", "--seconds", "600",
                           "--json"});
    ASSERT_TRUE(until([&] { return load->errors().find("All have joined") != std::string::npos; }))
        << load->errors();
    // From here on, lives end all the time.
    ASSERT_TRUE(until(
        [&] { return std::ranges::any_of(witnesses, [](const Witness& w) { return w.games() > 0; }); }));
  }

  // Everyone sees ticks that nobody had seen.
  bool play_goes_on() {
    const History before = history;
    return until([&] {
      return std::ranges::all_of(witnesses, [&](const Witness& witness) {
        const auto seen = before.find(witness.view().room.name);
        return seen != before.end() && witness.view().tick > seen->second.rbegin()->first + 2;
      });
    });
  }

  Games games_seen() const {
    Games games;
    for (const Witness& witness : witnesses) {
      if (witness.session.seat()) games[witness.session.identity().name] = witness.games();
    }
    return games;
  }

  void expect_each_game_counted_once() {
    ASSERT_TRUE(play_goes_on());
    Games seen = games_seen();
    ASSERT_EQ(seen.size(), 12U);
    const Games so_far = seen;
    ASSERT_TRUE(until([&] {
      return std::ranges::all_of(games_seen(), [](const auto& each) { return each.second > 0; }) &&
             games_seen() != so_far;
    }));
    // A game may end while the question is on its way.
    Games counted;
    for (int tries = 0; tries < 10 && (counted != seen || seen != games_seen()) && play_goes_on(); ++tries) {
      seen = games_seen();
      // A player who has never scored has no row, so each asks for their own standing.
      for (Witness& witness : witnesses) {
        if (witness.session.seat())
          counted[witness.session.identity().name] =
              leaderboard(witness, witness.view().room.mode).own().games();
      }
    }
    EXPECT_EQ(counted, seen);

    load->signal(SIGINT);
    load->wait();
    EXPECT_THAT(load->output(), testing::AllOf(testing::ContainsRegex("\"desyncs\": ?0"),
                                               testing::Not(testing::ContainsRegex("\"desyncs\": ?[1-9]"))));
    Process check({built("snakepit-server"), "check", "--store", postgres->url()});
    EXPECT_EQ(check.wait(), 0) << check.output() << check.errors();
  }
};

TEST_F(Failover, ANodeIsKilled) {
  const std::size_t victim = holder_of("room0");
  nodes[victim]->kill();
  expect_each_game_counted_once();
  EXPECT_NE(holder_of("room0"), victim);
}

TEST_F(Failover, ANodeFreezesAndWakesToFindItsRoomsGone) {
  const std::size_t victim = holder_of("room1");
  nodes[victim]->process().signal(SIGSTOP);
  ASSERT_TRUE(play_goes_on());
  nodes[victim]->process().signal(SIGCONT);
  ASSERT_TRUE(until([&] {
    const std::string log = nodes[victim]->process().errors();
    return log.find("joined the cluster", log.find("giving up every room")) != std::string::npos;
  }));
  enter(victim, "", "room1");
  expect_each_game_counted_once();
}

TEST_F(Failover, TheDatabaseCrashesAndIsSoonBack) {
  postgres->stop(SIGQUIT);
  EXPECT_TRUE(until([&] {
    return std::ranges::all_of(
        witnesses, [](const Witness& w) { return w.session.stalled() || w.session.link() != Link::Online; });
  }));
  postgres->start();
  expect_each_game_counted_once();
}

TEST_F(Failover, TheDatabaseIsAwayUntilEveryNodeHasGivenUp) {
  postgres->stop(SIGINT);
  for (Server* node : nodes) ASSERT_TRUE(until_logged(*node, "giving up every room"));
  postgres->start();
  expect_each_game_counted_once();
}

TEST_F(Failover, EveryNodeIsRestartedInTurn) {
  for (Server* node : nodes) {
    node->process().signal(SIGTERM);
    ASSERT_TRUE(until([&] { return !node->process().running(); }));
    EXPECT_EQ(node->process().wait(), 0) << node->process().errors();
    node->restart();
    ASSERT_TRUE(until_logged(*node, "joined the cluster"));
    ASSERT_TRUE(play_goes_on());
  }
  expect_each_game_counted_once();
}

TEST_F(RealCluster, ANodeThatStartsBeforeItsDatabaseWaitsUnready) {
  postgres->stop(SIGINT);
  Server node({"--store", postgres->url(), "--http", "0"});
  const std::string log = node.process().errors();
  const std::string marker = "http on ";
  const std::size_t start = log.find(marker) + marker.size();
  const Arguments probe{built("snakepit-server"), "probe", "--http",
                        log.substr(start, log.find('\n', start) - start)};
  Arguments probe_ready = probe;
  probe_ready.emplace_back("--ready");
  EXPECT_EQ(Process(probe).wait(), 0);
  EXPECT_EQ(Process(probe_ready).wait(), 1);
  postgres->start();
  EXPECT_TRUE(until_logged(node, "joined the cluster"));
  EXPECT_TRUE(eventually([&] { return Process(probe_ready).wait() == 0; }));
}

}  // namespace
}  // namespace snakepit::client
