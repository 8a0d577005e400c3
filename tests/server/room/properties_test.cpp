// What holds for any game: each property is tried on games of random settings under random play.
#include <gtest/gtest.h>

#include "common/engine/phases.hpp"
#include "common/pilot/pilot.hpp"
#include "common/protocol/framing.hpp"
#include "common/snapshot/snapshot.hpp"
#include "server/room/saving/saved_game.hpp"
#include "snakepit/v1/wire.pb.h"
#include "tests/server/room/random_play.hpp"

namespace snakepit::server {
namespace {

#ifdef SNAKEPIT_SANITIZED
constexpr std::uint64_t kSeeds = 15;
#else
constexpr std::uint64_t kSeeds = 60;
#endif

void for_any_seed(void (*property)(std::uint64_t)) {
  for (std::uint64_t number = 1; number <= kSeeds && !testing::Test::HasFailure(); ++number) {
    SCOPED_TRACE(testing::Message() << "seed " << mix(number));
    property(mix(number));
  }
}

constexpr int kTicks = 200;

TEST(AnyGame, KeepsItsInvariants) {
  for_any_seed([](std::uint64_t seed) {
    RandomPlay play(seed);
    const Game& game = play.game;
    for (int tick = 0; tick < kTicks; ++tick) {
      play.step(play.inputs());
      int snake_cells = 0;
      for (const SeatId seat : game.placed()) {
        const std::vector<Cell> body = body_of(game, seat);
        ASSERT_FALSE(body.front() != game.snakes[seat].head || !game.board.contains(body.front()));
        ASSERT_FALSE(game.snakes[seat].growing < 0 || game.snakes[seat].length() < 2);
        for (const Cell cell : body) {
          if (!game.board.contains(cell)) continue;
          const Tile& tile = game.tiles[cell];
          ASSERT_FALSE(!covers(game, seat, cell) || tile.snake > seat || tile.item != Item::None ||
                       kills(tile.ground));
          snake_cells += tile.snake == seat ? 1 : 0;
        }
      }
      int items = 0;
      for (int i = 0; i < game.board.area(); ++i) {
        const Tile& tile = game.tiles[game.board.cell(i)];
        snake_cells -= tile.snake != Tile::kNoSnake ? 1 : 0;
        items += tile.item != Item::None ? 1 : 0;
        ASSERT_FALSE(tile.item != Item::None && kills(tile.ground));
      }
      ASSERT_TRUE(snake_cells == 0);
      ASSERT_TRUE(items == game.items);
    }
  });
}

TEST(AnyGame, GivesAViewOfDeltasThatEqualsItsKeyframe) {
  for_any_seed([](std::uint64_t seed) {
    RandomPlay play(seed);
    View followed = play.keyframe_view();
    pb::ServerMessage message;
    for (int tick = 0; tick < kTicks; ++tick) {
      play.step(play.inputs());
      write_snapshot(play.game, play.events, message);
      ASSERT_TRUE(parse(message.SerializeAsString(), message));
      ASSERT_FALSE(apply(followed, message) == Applied::Desync);
      ASSERT_TRUE(same_board(followed, play.keyframe_view()));
    }
  });
}

TEST(AnyGame, PlaysOnTheSameFromACheckpoint) {
  for_any_seed([](std::uint64_t seed) {
    RandomPlay play(seed);
    Game copy = play.game;
    Events events;
    for (int tick = 0; tick < kTicks; ++tick) {
      if (tick % 7 == 0) {
        saved::Game saved;
        save_game(copy, saved);
        copy = load_game(saved, copy.rules);
      }
      const Inputs inputs = play.inputs();
      saved::Entry entry;
      save_inputs(inputs, entry);
      play.step(inputs);
      step(copy, load_inputs(entry, copy.rules), events);
      ASSERT_TRUE(hash_of(copy) == hash_of(play.game));
    }
  });
}

TEST(AnyGame, MovesTheSameByTheQuickWayAsByTheFullRules) {
  static int plain_ticks = 0;
  for_any_seed([](std::uint64_t seed) {
    RandomPlay play(seed);
    for (int tick = 0; tick < kTicks / 2; ++tick) {
      const Inputs inputs = play.inputs();
      Game quick = play.game;
      Game full = play.game;
      Events events;
      if (move_if_plain(quick, inputs)) {
        plain_ticks += quick.seats(SnakeState::Alive).empty() ? 0 : 1;
        move_snakes(full, inputs, events);
      }
      ASSERT_TRUE(hash_of(quick) == hash_of(full) && events.changed.empty());
      for (const SeatId seat : full.placed()) ASSERT_FALSE(body_of(quick, seat) != body_of(full, seat));
      play.step(inputs);
    }
  });
  EXPECT_GT(plain_ticks, 50);
}

// The same position with the seats in reverse order.
Game reversed(const Game& game) {
  Game other = game;
  const auto flip = [&](SeatId seat) { return static_cast<SeatId>(game.rules.seats - 1 - seat); };
  std::reverse(other.snakes.begin(), other.snakes.end());
  other.by_state = {};
  other.jumps.clear();
  other.shared_tiles.fill({});
  for (const SeatId seat : game.placed()) {
    for (const Cell cell : body_of(game, seat)) other.tiles[cell].snake = Tile::kNoSnake;
  }
  for (const SeatId seat : game.seated()) {
    other.by_state[static_cast<std::size_t>(game.snakes[seat].state)].add(flip(seat));
    if (game.placed().has(seat)) lay_body(other, flip(seat), body_of(game, seat));
  }
  return other;
}

TEST(AnyGame, DoesNotDependOnTheOrderOfItsSnakes) {
  for_any_seed([](std::uint64_t seed) {
    RandomPlay play(seed);
    const int last = play.game.rules.seats - 1;
    Events events;
    for (int tick = 0; tick < kTicks; ++tick) {
      const Inputs inputs = play.inputs();
      Inputs flipped;
      for (const SeatId seat : inputs.turned) flipped.turn(last - seat, inputs.turns[seat]);
      Game one = play.game;
      Game other = reversed(one);
      std::array<Cause, kMaxSeats> causes{};
      events.clear();
      move_snakes(one, inputs, events);
      for (const Death& death : events.deaths) causes[death.seat] = death.cause;
      events.clear();
      move_snakes(other, flipped, events);
      for (const Death& death : events.deaths) ASSERT_FALSE(causes[last - death.seat] != death.cause);
      for (const SeatId seat : one.seated()) {
        // Where teammates share a cell, the lowest seat gets the kill.
        if (one.rules.teammates_overlap) one.snakes[seat].kills = other.snakes[last - seat].kills;
        ASSERT_FALSE(static_cast<Status&>(one.snakes[seat]) != other.snakes[last - seat]);
        ASSERT_FALSE(body_of(one, seat) != body_of(other, last - seat));
      }
      play.step(inputs);
    }
  });
}

TEST(AnyGame, LeavesAViewSafeToUseWhateverBytesOfItsSnapshotsChange) {
  for_any_seed([](std::uint64_t seed) {
    RandomPlay play(seed);
    pb::ServerMessage message;
    for (int tick = 0; tick < kTicks / 2; ++tick) {
      View view = play.keyframe_view();
      play.step(play.inputs());
      play.events.redraw |= tick % 4 == 0;
      write_snapshot(play.game, play.events, message);
      std::string bytes = message.SerializeAsString();
      const int at = play.random.below(static_cast<int>(bytes.size()));
      bytes[at] = static_cast<char>(bytes[at] ^ 1 << play.random.below(8));
      if (!parse(bytes, message)) continue;
      apply(view, message);
      for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
        ASSERT_TRUE(on_board(view.snakes[seat].state) != view.snakes[seat].body.empty());
        if (on_board(view.snakes[seat].state))
          steer(view, static_cast<SeatId>(seat), Strategy::Greedy, play.random);
      }
    }
  });
}

}  // namespace
}  // namespace snakepit::server
