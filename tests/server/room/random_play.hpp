// A game of random settings, and random inputs for it that still let snakes live a while.
#pragma once

#include "common/engine/field.hpp"
#include "common/snapshot/snapshot.hpp"
#include "common/view/snapshots.hpp"
#include "snakepit/v1/board.pb.h"

namespace snakepit::server {

struct RandomPlay {
  Random random;
  Game game;
  Events events;
  SeatSet away;

  explicit RandomPlay(std::uint64_t seed) : random{seed} {
    const Mode& mode = modes()[random.below(static_cast<int>(modes().size()))];
    Overrides overrides{.seats = random.percent(10) ? 64 : random.between(1, 8),
                        .no_waits = random.percent(70)};
    if (random.percent(80)) {
      overrides.width = random.between(5, 24);
      overrides.height = random.between(5, 12);
    }
    if (!mode.rules.scrolls && !mode.rules.needs_map) overrides.wrap = random.percent(50);
    overrides.food = random.below(12);
    overrides.random_map = random.percent(25);
    overrides.royale = mode.rules.health && random.percent(50);
    if (random.percent(20)) overrides.match_seconds = 10;
    if (random.percent(20)) overrides.first_to = 3;
    game = new_game(rules_for(mode, overrides, seed), seed);
  }

  Inputs inputs() {
    Inputs made;
    for (int index = 0; index < game.rules.seats; ++index) {
      const auto seat = static_cast<SeatId>(index);
      const int roll = random.below(200);
      if (roll == 0) made.leave.add(seat);
      if (roll == 1 || (roll < 100 && !game.seated().has(seat))) made.join.add(seat);
      if (roll == 2) away.add(seat);
      if (roll > 180) away.remove(seat);
      if (roll > 100) made.respawn.add(seat);
      if (game.placed().has(seat)) made.turn(seat, move_for(game.snakes[seat]));
    }
    made.away = away;
    return made;
  }

  Direction move_for(const Snake& snake) {
    Direction move = kDirections[random.below(4)];
    const bool careful = random.percent(97);
    for (int i = 0; careful && i < 3 && !passable(game, game.board.next(snake.head, move)); ++i)
      move = clockwise(move);
    return move;
  }

  void step(const Inputs& inputs) { snakepit::step(game, inputs, events); }

  View keyframe_view() const {
    pb::Keyframe keyframe;
    write_keyframe(game, keyframe);
    View view;
    view.synced = apply_keyframe(view, keyframe);
    return view;
  }
};

}  // namespace snakepit::server
