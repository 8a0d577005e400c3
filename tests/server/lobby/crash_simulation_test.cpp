// Crashes at random instants, broken connections and disk trouble, under play in every mode. The seed replays
// it.
#include <gtest/gtest.h>

#include "server/room/recovery.hpp"
#include "tests/server/lobby/replayed.hpp"
#include "tests/server/lobby/world.hpp"

namespace snakepit {
namespace {

constexpr int kCrashes = 60;

// What one player has been shown.
struct Witness {
  Player& player;
  std::optional<SeatId> seat = player.session.seat();
  View last = player.view();
  int lives = 0;
  int best = 0;

  void look() {
    const View& view = player.view();
    ASSERT_GE(view.tick, last.tick) << "a tick was undone in " << view.room.name;
    ASSERT_TRUE(view.tick > last.tick || same_board(view, last))
        << "tick " << view.tick << " changed in " << view.room.name;
    ASSERT_EQ(player.session.seat(), seat);
    lives += on_board(player.snake().state) && !on_board(last.snakes[seat.value()].state) ? 1 : 0;
    best = std::max(best, player.snake().score);
    last = view;
  }
};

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
        Witness& witness = witnesses.emplace_back(Witness{player});
        witness.lives = on_board(player.snake().state) ? 1 : 0;
        player.on_snapshot = [&witness](const Arrival&) { witness.look(); };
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
    if (player.view().traits.rounds) {
      ASSERT_TRUE(
          world.run_until([&] { return player.view().progress.phase == Phase::Countdown; }, Seconds(200)));
      const View view = player.view();
      const pb::Standing standing = player.leaderboard(view.room.mode).own();
      EXPECT_EQ(standing.wins(), static_cast<unsigned>(view.snakes[witness.seat.value()].wins));
      EXPECT_LT(standing.games(), static_cast<unsigned>(view.progress.round));
      continue;
    }
    const bool living = on_board(player.snake().state);
    player.tell([](auto& m) { m.mutable_leave(); });
    const pb::Standing standing = player.leaderboard(player.view().room.mode).own();
    // The last to leave alive has a suspended game, which has not ended.
    const bool suspended = living && player.rooms().rooms(0).yours();
    EXPECT_EQ(standing.games(), static_cast<unsigned>(witness.lives - (suspended ? 1 : 0)))
        << player.session.identity().name;
    if (!suspended) {
      EXPECT_EQ(standing.best(), static_cast<unsigned>(witness.best));
    }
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
}  // namespace snakepit
