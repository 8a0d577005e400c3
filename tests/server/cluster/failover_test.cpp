// A match outlives its node. The times are the fake clock's.
#include "tests/server/simulation/three_nodes.hpp"
#include "tests/server/simulation/witness.hpp"

namespace snakepit::server {
namespace {

class Failover : public ThreeNodes {
 protected:
  // Two players in each of four rooms, in play.
  World& play(std::uint64_t seed = 1) {
    World& world = start({.seed = seed, .house_bots = 1});
    for (const std::string mode : {"classic", "wrap", "duel", "naga"}) {
      for (const char* side : {"-a", "-b"}) {
        Player& player = connect(mode + side, world.random.below(kNodes));
        player.join(mode, settings(mode));
        player.strategy = Strategy::Wander;
        player.respawns = true;
        witnesses.emplace_back(player);
      }
    }
    world.run_for(Seconds(4));
    for (Witness& witness : witnesses) witness.longest_gap = {};
    return world;
  }

  int busy_node() const { return node_of(witnesses.front().player); }

  // Since the last call. Everyone must be playing.
  Duration longest_pause() {
    Duration longest{0};
    for (Witness& witness : witnesses) {
      EXPECT_LT(witness.player.world.now() - witness.ticked_at, Millis(500)) << witness.last.room.name;
      EXPECT_EQ(witness.player.desyncs, 0);
      longest = std::max(longest, std::exchange(witness.longest_gap, {}));
    }
    return longest;
  }

  std::list<Witness> witnesses;
};

TEST_F(Failover, OthersPlayOnWithADeadNodesRooms) {
  World& world = play();
  const int dead = busy_node();
  world.crash(dead);
  world.run_for(Seconds(10));
  EXPECT_GT(longest_pause(), kLease);
  EXPECT_NE(busy_node(), dead);
}

TEST_F(Failover, APilotCoversForOneWhoIsLate) {
  World& world = play();
  Player& late = witnesses.front().player;
  late.redials = false;
  const Witness& partner = *std::next(witnesses.begin());
  world.crash(busy_node());
  world.run_for(Seconds(10));
  EXPECT_LT(world.now() - partner.ticked_at, Millis(500));
  EXPECT_TRUE(partner.player.view().snakes[witnesses.front().seat.value()].away);
}

TEST_F(Failover, AFrozenNodeShowsNothingMoreOfItsRoomsAndThenJoinsAgain) {
  World& world = play();
  const int frozen = busy_node();
  // A spectator with endless patience.
  const std::shared_ptr<Wire> wire = world.open_wire(frozen);
  Session patient({});
  pb::Join join;
  join.set_room("classic");
  join.set_watch(true);
  patient.join(join);
  patient.opened(wire->send);
  wire->on_bytes = [&](std::string_view bytes) { patient.received(bytes); };
  ASSERT_TRUE(world.run_until([&] { return patient.view().synced; }));
  // With a tick on its way to the store.
  const std::int64_t before = commits;
  world.run_until([&] { return commits > before; });

  world.set_frozen(frozen, true);
  world.run_for(Seconds(10));
  EXPECT_GT(longest_pause(), kLease);
  const Tick last_shown = patient.view().tick;
  world.set_frozen(frozen, false);
  world.run_for(Seconds(2));
  EXPECT_EQ(patient.view().tick, last_shown);
  EXPECT_TRUE(wire->closed);
  EXPECT_EQ(rooms_on(frozen), 0);
  EXPECT_TRUE(world.node(frozen).ready(world.now()));
  EXPECT_LT(longest_pause(), Millis(500));
}

TEST_F(Failover, ANodeWithOneStuckTickThreadLosesItsRoomsAndItsPlayersFollow) {
  World& world = play();
  const int sick = busy_node();
  // Enough rooms that some are on the stuck thread.
  for (int i = 0; i < 6; ++i) {
    Player& player = connect("extra " + std::to_string(i), sick);
    player.join("room " + std::to_string(i), settings("wrap"));
    player.respawns = true;
    witnesses.emplace_back(player);
  }
  world.run_for(Seconds(1));
  world.stick_thread(sick, 1);
  world.run_for(Seconds(12));
  EXPECT_GT(longest_pause(), kLease);
  for (const Witness& witness : witnesses) EXPECT_NE(node_of(witness.player), sick);
}

TEST_F(Failover, ANodeThatCannotReadPlaysOnAndLeavesOrphansToTheRest) {
  World& world = play();
  for (int i = 0; i < 18; ++i) connect("idler " + std::to_string(i), 0).join("room " + std::to_string(i));
  const int dead = busy_node();
  const int blind = (dead + 1) % kNodes;
  const int sound = (dead + 2) % kNodes;
  const std::int64_t rooms_of_the_dead = rooms_on(dead);
  ASSERT_GT(rooms_of_the_dead, 4);
  world.run_for(Seconds(1));
  cannot_read.at(blind) = true;
  world.crash(dead);
  world.run_for(Seconds(10));
  EXPECT_GT(longest_pause(), kLease);
  EXPECT_EQ(world.node(sound).metrics().lobby.rooms_adopted.get(), rooms_of_the_dead);
  EXPECT_FALSE(world.node(blind).ready(world.now()));
  cannot_read.at(blind) = false;
  world.run_for(Seconds(1));
  EXPECT_TRUE(world.node(blind).ready(world.now()));
}

TEST_F(Failover, ThePlayersOfANodeThatIsCutOffFollowTheirRooms) {
  World& world = play();
  const int lost = busy_node();
  cut_off.at(lost) = true;
  world.run_for(Seconds(10));
  EXPECT_GT(longest_pause(), kLease);
  EXPECT_FALSE(world.node(lost).ready(world.now()));
  EXPECT_TRUE(world.node(lost).metrics().healthy(world.now()));
}

TEST_F(Failover, RoomsPauseInPlaceWhileTheDatabaseIsBrieflyAway) {
  World& world = play();
  const Player& player = witnesses.front().player;
  const std::shared_ptr<Wire> wire = player.wire;
  cut_off.fill(true);
  world.run_for(Millis(200));
  const Tick tick = player.view().tick;
  world.run_for(Millis(3800));
  EXPECT_EQ(player.view().tick, tick);
  EXPECT_TRUE(player.session.stalled());
  // One node is back first, to find that every other lease has run out.
  cut_off.at((busy_node() + 1) % kNodes) = false;
  world.run_for(Millis(400));
  cut_off.fill(false);
  ASSERT_TRUE(world.run_until([&] { return player.view().room.activity == Activity::Resuming; }, Seconds(1)));
  EXPECT_FALSE(player.session.stalled());
  world.run_for(Seconds(3));
  EXPECT_GT(longest_pause(), Seconds(4));
  EXPECT_EQ(player.wire, wire);
}

TEST_F(Failover, ANodeWhoseWriteIsStuckKeepsItsLeaseForAWhileAndThenGivesUpItsRooms) {
  World& world = play();
  const int stuck = busy_node();
  cannot_commit.at(stuck) = true;
  world.run_for(Seconds(4));
  EXPECT_TRUE(witnesses.front().player.session.stalled());
  EXPECT_TRUE(world.node(stuck).ready(world.now()));
  world.run_for(Seconds(2));
  EXPECT_EQ(world.node(stuck).metrics().lobby.leases_lost.get(), 1);
  cannot_commit.at(stuck) = false;
  world.run_for(Seconds(5));
  EXPECT_GT(longest_pause(), Seconds(5));
}

TEST_F(Failover, PlayResumesByItselfAfterALongOutage) {
  World& world = play();
  cut_off.fill(true);
  world.run_for(Seconds(90));
  EXPECT_NE(witnesses.front().player.session.problem().find("database"), std::string::npos);
  cut_off.fill(false);
  world.run_for(Seconds(6));
  EXPECT_GT(longest_pause(), Seconds(90));
}

TEST_F(Failover, ARollingRestartPausesNoRoomForTwoSeconds) {
  World& world = play();
  for (int node = 0; node < kNodes; ++node) {
    world.shut_down(node);
    world.run_for(Seconds(1));
    world.restart(node);
    world.run_for(Seconds(2));
  }
  EXPECT_LT(longest_pause(), Seconds(2));
}

TEST_F(Failover, ANodeStopsEvenWithTheDatabaseAwayAndAllCanStopAndStart) {
  World& world = play();
  cut_off[0] = true;
  for (int node = 0; node < kNodes; ++node) world.shut_down(node);
  cut_off[0] = false;
  world.run_for(Seconds(5));
  world.restart(2);
  world.run_for(Seconds(10));
  EXPECT_GT(longest_pause(), Seconds(5));
}

using LateNode = ThreeNodes;

TEST_F(LateNode, TakesOverTheClientsThatConnectedBeforeItJoined) {
  World& world = start();
  world.shut_down(1);
  world.shut_down(2);
  world.run_for(Seconds(1));
  Player& ann = connect("ann", 0);
  ann.join("den");
  world.restart(1);
  world.run_for(Seconds(1));
  world.shut_down(0);
  const Tick tick = ann.view().tick;
  EXPECT_TRUE(world.run_until([&] { return ann.view().tick > tick + 5; }, Seconds(10)));
  EXPECT_EQ(node_of(ann), 1);
}

}  // namespace
}  // namespace snakepit::server
