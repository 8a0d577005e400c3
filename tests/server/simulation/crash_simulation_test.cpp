// Crashes at random instants, broken connections and disk trouble, under play in every mode. The seed replays
// it.
#include <gtest/gtest.h>

#include "server/room/recovery.hpp"
#include "tests/server/simulation/witness.hpp"

namespace snakepit::server {
namespace {

constexpr int kCrashes = 60;

struct CrashSimulation : testing::TestWithParam<std::uint64_t> {
  World world{{.seed = GetParam(), .threads = 1 + static_cast<int>(GetParam() % 3), .house_bots = 1}};
  std::list<Witness> witnesses;

  void seat_players() {
    for (const Mode& mode : modes()) {
      for (const char* side : {"-a", "-b"}) {
        const std::string name(mode.name);
        Player& player = world.enter(name + side, name, settings(name));
        player.strategy = Strategy::Wander;
        player.respawns = true;
        witnesses.emplace_back(player);
      }
    }
  }

  bool all(const std::function<bool(const Player&)>& holds) {
    return std::all_of(witnesses.begin(), witnesses.end(), [&](const Witness& w) { return holds(w.player); });
  }

  void trouble_the_disk() {
    if (world.random.percent(50)) {
      world.disk_fails = true;
    } else {
      world.disk_delay = Millis(world.random.between(300, 1500));
    }
    world.run_for(Millis(world.random.between(200, 3000)));
    world.disk_fails = false;
    world.disk_delay = {};
    world.run_for(Seconds(5));
    ASSERT_TRUE(all([](const Player& p) { return !p.view().room.unsaved; }));
  }

  void break_a_connection() {
    Player& player =
        std::next(witnesses.begin(), world.random.below(static_cast<int>(witnesses.size())))->player;
    if (player.wire) player.drop(world.random.percent(50));
  }
};

TEST_P(CrashSimulation, UndoesNoTickAndCountsEachLifeOnce) {
  seat_players();
  for (int crash = 0; crash < kCrashes && !HasFailure(); ++crash) {
    // Some crashes come during the reconnections and the countdown; most come in play.
    world.run_for(Micros(world.random.below(7'000'000)));
    if (world.random.percent(40)) break_a_connection();
    if (world.random.percent(10)) trouble_the_disk();
    world.run_for(Micros(world.random.below(300'000)));
    world.random.percent(90) ? world.crash() : world.shut_down();
    world.run_for(Millis(world.random.below(300)));
    world.restart();
  }

  for (Witness& witness : witnesses) witness.player.respawns = false;
  world.run_for(Seconds(15));
  for (Witness& witness : witnesses) {
    Player& player = witness.player;
    EXPECT_EQ(player.desyncs, 0);
    EXPECT_GT(player.view().tick, 300U);
    witness.expect_scores_counted_once();
  }

  Player& reader = world.connect("");
  const pb::ReplayList replays = reader.replays();
  EXPECT_GT(replays.replays_size(), 5);
  for (const pb::ReplayInfo& info : replays.replays()) replayed(reader.download(info.id()));
  const Inspection store = inspect_sqlite_store(world.folder());
  EXPECT_TRUE(store.faults.empty());
  EXPECT_TRUE(recover(store.contents.rooms, {}).damaged.empty());
}

INSTANTIATE_TEST_SUITE_P(Seeds, CrashSimulation, testing::Range<std::uint64_t>(1, 6));

}  // namespace
}  // namespace snakepit::server
