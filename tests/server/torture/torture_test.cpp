// Random faults under play with every feature. The seed replays a run.
#include "server/room/recovery.hpp"
#include "tests/server/simulation/three_nodes.hpp"
#include "tests/server/torture/checked_players.hpp"
#include "tests/server/torture/faulty_disk.hpp"
#include "tests/server/torture/seeds.hpp"

namespace snakepit::server {
namespace {

void run_for_up_to(World& world, Duration most) {
  world.run_for(Micros(world.random.below(static_cast<int>(most / Micros(1)))));
}

// The connection breaks, with or without notice, or is silently cut until both ends time out.
void break_a_connection(World& world, Player& player) {
  if (!player.wire) return;
  if (world.random.percent(30)) {
    player.wire->cut = true;
  } else {
    player.drop(world.random.percent(50));
  }
}

void step_the_clock(World& world) { world.wall_clock_skip = Seconds(world.random.between(-20, 20)); }

void expect_one_history(CheckedPlayers& players) {
  players.expect_play_to_go_on();
  players.expect_results_counted_once();
  players.expect_whole_replays();
}

class OneNodeTorture : public testing::TestWithParam<std::uint64_t> {
 protected:
  void inject_disk_fault() {
    const int kind = world.random.below(3);
    if (kind == 0) disk.fail_after(world.random.below(20'000), ENOSPC);
    if (kind == 1) disk.fail_after(world.random.below(20'000), EIO);
    if (kind == 2) world.disk_delay = Millis(world.random.between(300, 1500));
    run_for_up_to(world, Seconds(3));
    disk.repair();
    world.disk_delay = {};
    // The server may stop before the store has caught up.
    run_for_up_to(world, Seconds(2));
  }

  // The process dies in the middle of a write, and the store is recovered from its files.
  void tear_a_write() {
    bool torn = false;
    disk.fail_after(world.random.below(20'000), EIO, [&] { torn = true; });
    world.run_until([&] { return torn; }, Seconds(5));
    world.crash();
    world.close_store();
    disk.repair();
  }

  void stop_the_server() {
    const int kind = world.random.below(10);
    if (kind == 0) return world.shut_down();
    if (kind <= 2) return tear_a_write();
    // A slow commit is more likely to be the one that the crash loses.
    if (kind <= 5) world.disk_delay = Millis(world.random.below(200));
    run_for_up_to(world, Millis(300));
    world.crash();
    world.disk_delay = {};
  }

  FaultyDisk disk;
  World world{{.seed = GetParam(), .threads = 1 + static_cast<int>(GetParam() % 3)}};
};

TEST_P(OneNodeTorture, UndoesNothingSeenAndCountsEachResultOnce) {
  constexpr int kStops = 100;
  CheckedPlayers players(world, 1);
  for (int stop = 0; stop < kStops && !HasFailure(); ++stop) {
    // Some stops come during the reconnections and the countdown; most come in play.
    run_for_up_to(world, Seconds(7));
    if (world.random.percent(50)) players.send_host_requests();
    if (world.random.percent(30)) break_a_connection(world, players.random_player());
    if (world.random.percent(10)) inject_disk_fault();
    if (world.random.percent(10)) step_the_clock(world);
    if (world.random.percent(5)) world.freeze(Millis(world.random.below(400)));
    stop_the_server();
    run_for_up_to(world, Millis(300));
    world.restart();
  }
  expect_one_history(players);
  EXPECT_GT(disk.failures, 0);
  const Inspection store = inspect_sqlite_store(world.folder());
  EXPECT_TRUE(store.faults.empty()) << store.faults.front();
  EXPECT_TRUE(recover(store.contents.rooms, {}).damaged.empty());
  RecordProperty("stops", kStops);
}

INSTANTIATE_TEST_SUITE_P(Seeds, OneNodeTorture, testing::ValuesIn(torture_seeds(5)));

class ThreeNodesTorture : public ThreeNodes, public testing::WithParamInterface<std::uint64_t> {};

TEST_P(ThreeNodesTorture, UndoesNothingSeenAndCountsEachResultOnce) {
  constexpr int kFaults = 20;
  enum Fault { Crash, ShutDown, Freeze, PartitionOne, PartitionAll, FailCommits, SlowCommits, kKinds };
  World& world = start({.seed = GetParam()});
  CheckedPlayers players(world, kNodes);
  percent_of_answers_lost = 2;
  int stops = 0;
  for (int i = 0; i < kFaults && !HasFailure(); ++i) {
    if (world.random.percent(50)) players.send_host_requests();
    if (world.random.percent(30)) break_a_connection(world, players.random_player());
    if (world.random.percent(20)) step_the_clock(world);
    const int node = world.random.below(kNodes);
    const int fault = world.random.below(kKinds);
    if (fault == Crash) world.crash(node);
    if (fault == ShutDown) world.shut_down(node);
    if (fault == Freeze) world.set_frozen(node, true);
    if (fault == PartitionOne) cut_off.at(node) = true;
    if (fault == PartitionAll) cut_off.fill(true);
    if (fault == FailCommits) cannot_commit.at(node) = true;
    if (fault == SlowCommits) world.disk_delay = Millis(world.random.below(1500));
    run_for_up_to(world, Seconds(7));
    cut_off.fill(false);
    cannot_commit.fill(false);
    world.disk_delay = {};
    stops += fault <= ShutDown ? 1 : 0;
    fault <= ShutDown ? world.restart(node) : world.set_frozen(node, false);
    run_for_up_to(world, Seconds(7));
  }
  percent_of_answers_lost = 0;
  expect_one_history(players);
  RecordProperty("stops", stops);
}

INSTANTIATE_TEST_SUITE_P(Seeds, ThreeNodesTorture, testing::ValuesIn(torture_seeds(2)));

}  // namespace
}  // namespace snakepit::server
