// A match as a knockout. Each stage splits its players into heats, and the better half of each heat goes on.
// A snake's `wins` counts the stages that it has passed.
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

SeatSet contenders(const Game& game) {
  SeatSet seats;
  for (const SeatId seat : present_seats(game)) {
    if (!game.snakes[seat].knocked_out) seats.add(seat);
  }
  return seats;
}

void settle(Game& game, SeatId seat, bool goes_on, Events& events) {
  game.snakes[seat].wins += goes_on ? 1 : 0;
  game.snakes[seat].knocked_out = !goes_on;
  events.changed.add(seat);
}

// Players who are away, or who missed their heat of the last stage, are out.
void start_stage(Game& game, Events& events) {
  int stages_passed = 0;
  for (const SeatId seat : contenders(game)) stages_passed = std::max(stages_passed, game.snakes[seat].wins);
  for (const SeatId seat : game.seated()) {
    if (game.snakes[seat].away || game.snakes[seat].wins < stages_passed) settle(game, seat, false, events);
  }
  game.awaiting_heat = contenders(game);
  game.progress.heat = 0;
  game.progress.heats =
      std::max(1, (game.awaiting_heat.size() + game.rules.heat_size - 1) / game.rules.heat_size);
}

}  // namespace

SeatSet draw_heat(Game& game, Events& events) {
  Progress& progress = game.progress;
  if (progress.round == 1) {
    // The first heat is dealt again when a player joins during its countdown.
    for (const SeatId seat : game.seated()) game.snakes[seat].knocked_out = false;
    game.awaiting_heat = {};
  }
  game.awaiting_heat = game.awaiting_heat & contenders(game);
  if (game.awaiting_heat.size() == 1) {
    // A player with no opponent left in the stage goes on without playing.
    settle(game, *game.awaiting_heat.begin(), true, events);
    game.awaiting_heat = {};
  }
  if (game.awaiting_heat.empty()) start_stage(game, events);

  const int heats_left = std::max(1, progress.heats - progress.heat);
  ++progress.heat;
  events.progressed = true;
  const int waiting = game.awaiting_heat.size();
  int wanted = std::max(2, (waiting + heats_left - 1) / heats_left);
  int undrawn = waiting;
  SeatSet heat;
  for (const SeatId seat : game.awaiting_heat) {
    if (game.random.below(undrawn--) >= wanted) continue;
    heat.add(seat);
    --wanted;
  }
  game.awaiting_heat = game.awaiting_heat - heat;
  return heat;
}

void judge_heat(Game& game, Events& events) {
  const int places = std::max(1, game.entrant_count / 2);
  const SeatSet present = game.entrants & present_seats(game);
  for (const SeatId seat : game.entrants) {
    int ahead = 0;
    for (const SeatId other : present)
      ahead += round_rank_key(game, other) > round_rank_key(game, seat) ? 1 : 0;
    settle(game, seat, present.has(seat) && ahead < places, events);
  }
}

// A drawn final is played again.
bool knockout_decided(const Game& game) {
  const Progress& progress = game.progress;
  return progress.phase == Phase::RoundOver &&
         ((progress.heats == 1 && progress.winner) || contenders(game).size() < 2);
}

}  // namespace snakepit
