// step() for 8 snakes on 30 by 20, at two lengths.
#include <benchmark/benchmark.h>

#include "common/engine/field.hpp"

namespace snakepit {
namespace {

constexpr int kSnakes = 8;
constexpr int kLapTicks = 60;

// Each snake laps two rows of its own, so none dies. `lap` counts cells from the top left corner of those
// rows.
Direction way_at(int lap) {
  lap %= kLapTicks;
  return lap < 29    ? Direction::Right
         : lap == 29 ? Direction::Down
         : lap < 59  ? Direction::Left
                     : Direction::Up;
}

Game laid_out(int length) {
  Game game = new_game(rules_for(mode_named("classic"), {.seats = kSnakes}, 1), 1);
  game.rules.max_length = length;  // They eat, and food is restocked, but they stay this long.
  game.progress.phase = Phase::Playing;
  Events events;
  for (SeatId seat = 0; seat < kSnakes; ++seat) {
    lay_head(game, seat, {0, 2 * seat});
    for (int behind = 1; behind < length; ++behind)
      lay_tail(game, seat, opposite(way_at(kLapTicks - behind)));
    set_state(game, seat, SnakeState::Alive, events);
  }
  return game;
}

void step_of_eight_snakes(benchmark::State& state) {
  std::array<Inputs, kLapTicks> inputs;
  for (int lap = 0; lap < kLapTicks; ++lap) {
    for (SeatId seat = 0; seat < kSnakes; ++seat) inputs[lap].turn(seat, way_at(lap));
  }
  const Game start = laid_out(static_cast<int>(state.range(0)));
  Game game = start;
  Events events;
  while (state.KeepRunning()) {
    step(game, inputs[game.tick % kLapTicks], events);
    // Food gathers in the rows that nobody laps; starting over keeps meals in the measure.
    if (game.tick == 2 * kLapTicks) game = start;
  }
  if (game.seats(SnakeState::Alive).size() != kSnakes) state.SkipWithError("a snake died");
}
BENCHMARK(step_of_eight_snakes)->ArgName("length")->Arg(3)->Arg(50);

// What a search pays for each position.
void copy_and_step(benchmark::State& state) {
  Inputs inputs;
  for (SeatId seat = 0; seat < kSnakes; ++seat) inputs.turn(seat, way_at(0));
  Game start = laid_out(3);
  start.rules.moves_only = true;
  Game game = start;
  Events events;
  while (state.KeepRunning()) {
    game = start;
    step(game, inputs, events);
  }
  if (game.seats(SnakeState::Alive).size() != kSnakes) state.SkipWithError("a snake died");
}
BENCHMARK(copy_and_step);

}  // namespace
}  // namespace snakepit
