// What one player has been shown, and that it adds up to one history.
#pragma once

#include <gtest/gtest.h>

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
    last = view;
  }

  Player& player;
  std::optional<SeatId> seat = player.session.seat();
  View last = player.view();
  Time ticked_at = player.world.now();
  Duration longest_gap{0};
};

}  // namespace snakepit::server
