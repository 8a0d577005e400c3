// What one player has been shown, and that it adds up to one history.
#pragma once

#include <gtest/gtest.h>

#include <set>

#include "tests/server/simulation/replayed.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {

struct Witness {
  explicit Witness(Player& seated) : player(seated) {
    player.on_snapshot = [this](const Arrival&) { look(); };
  }
  ~Witness() { player.on_snapshot = nullptr; }
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;

  void look() {
    const View& view = player.view();
    ASSERT_GE(view.tick, last.tick) << "a tick was undone in " << view.room.name;
    ASSERT_TRUE(view.tick > last.tick || same_board(view, last))
        << "tick " << view.tick << " changed in " << view.room.name;
    ASSERT_EQ(player.session.seat(), seat);
    if (view.tick > last.tick)
      longest_gap = std::max(longest_gap, player.world.now() - std::exchange(ticked_at, player.world.now()));
    lives += on_board(player.snake().state) && !on_board(last.snakes[seat.value()].state) ? 1 : 0;
    if (on_board(player.snake().state)) rounds_played.insert(view.progress.round);
    best = std::max(best, player.snake().score);
    last = view;
  }

  // Call it once the player has stopped respawning. The player leaves a drop-in room.
  void expect_scores_counted_once() {
    if (player.view().traits.rounds) {
      ASSERT_TRUE(player.world.run_until([&] { return player.view().progress.phase == Phase::Countdown; },
                                         Seconds(200)));
      const View view = player.view();
      const pb::Standing standing = player.leaderboard(view.room.mode).own();
      EXPECT_EQ(standing.wins(), static_cast<unsigned>(view.snakes[seat.value()].wins));
      EXPECT_EQ(standing.games(),
                std::distance(rounds_played.begin(), rounds_played.lower_bound(view.progress.round)));
      return;
    }
    const bool living = on_board(player.snake().state);
    player.tell([](auto& m) { m.mutable_leave(); });
    const pb::Standing standing = player.leaderboard(player.view().room.mode).own();
    player.world.run_for(Millis(500));  // A cluster's list is a beat old.
    // The last to leave alive has a suspended game, which has not ended.
    const bool suspended = living && player.rooms().rooms(0).yours();
    EXPECT_EQ(standing.games(), static_cast<unsigned>(lives - (suspended ? 1 : 0)))
        << player.session.identity().name;
    if (!suspended) {
      EXPECT_EQ(standing.best(), static_cast<unsigned>(best));
    }
  }

  Player& player;
  std::optional<SeatId> seat = player.session.seat();
  View last = player.view();
  int lives = on_board(player.snake().state) ? 1 : 0;
  int best = 0;
  std::set<int> rounds_played;
  Time ticked_at = player.world.now();
  Duration longest_gap{0};
};

}  // namespace snakepit::server
