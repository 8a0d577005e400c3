// A game of random settings, and random inputs for it that still let snakes live a while.
#pragma once

#include "common/engine/field.hpp"
#include "common/snapshot/snapshot.hpp"
#include "common/view/snapshots.hpp"
#include "snakepit/v1/board.pb.h"

namespace snakepit::server {

constexpr std::string_view kWarpsOfEachKind = R"(
..........
.A....B...
....?.....
.b......A.
...C..C...
..........
)";

struct RandomPlay {
  Random random;
  Game game;
  Events events;
  SeatSet away;

  explicit RandomPlay(std::uint64_t seed) : random{seed} {
    const Mode& mode = modes()[random.below(static_cast<int>(modes().size()))];
    Overrides overrides{.seats = random.percent(15) ? 64 : random.between(1, 8),
                        .no_waits = random.percent(70)};
    if (random.percent(55)) {
      overrides.width = random.between(5, 24);
      overrides.height = random.between(5, 12);
    }
    if (!mode.rules.scrolls && !mode.rules.needs_map) overrides.wrap = random.percent(50);
    if (!mode.rules.constricts) overrides.food = random.below(12);
    if (!mode.rules.scrolls && overrides.width == 0 && random.percent(50))
      overrides.map = std::make_shared<Map>(read_map(kWarpsOfEachKind));
    if (overrides.seats >= 4 && random.percent(50)) overrides.teams = random.between(2, 4);
    overrides.random_map = !overrides.map && random.percent(25);
    overrides.royale = mode.rules.health && random.percent(50);
    if (random.percent(20)) overrides.match_seconds = 10;
    if (random.percent(20)) overrides.first_to = 3;
    if (mode.rules.play == Play::Rounds &&
        overrides.teams + overrides.first_to + overrides.match_seconds == 0 && random.percent(50))
      overrides.heat_size = random.between(2, 5);
    game = new_game(rules_for(mode, overrides, seed), seed);
  }

  Inputs inputs() {
    Inputs made;
    for (int index = 0; index < game.rules.seats; ++index) {
      const auto seat = static_cast<SeatId>(index);
      const int roll = random.below(200);
      if (roll == 0) made.leave.add(seat);
      if (roll == 1 || (roll < 100 && !game.seated().has(seat))) made.join.add(seat);
      if (game.rules.teams != 0) made.teams[seat] = static_cast<TeamId>(roll % game.rules.teams + 1);
      if (roll == 2) away.add(seat);
      if (roll > 180) away.remove(seat);
      if (roll > 100) made.respawn.add(seat);
      if (game.placed().has(seat)) made.turn(seat, move_for(game.snakes[seat]));
    }
    made.away = away;
    return made;
  }

  bool fatal(const Snake& snake, Direction move) const {
    const Cell cell = game.board.next(snake.head, move);
    if (!game.board.contains(cell)) return true;
    const SeatId owner = game.tiles[cell].snake;
    const bool teammate = owner != Tile::kNoSnake && &game.snakes[owner] != &snake && snake.team != 0 &&
                          game.snakes[owner].team == snake.team;
    return !passable(game, cell) && !teammate && game.tiles[cell].ground != Ground::Warp;
  }

  Direction move_for(const Snake& snake) {
    Direction move = kDirections[random.below(4)];
    const bool careful = random.percent(97);
    for (int i = 0; careful && i < 3 && fatal(snake, move); ++i) move = clockwise(move);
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
