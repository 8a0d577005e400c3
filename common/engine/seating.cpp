// Players come, go, drop and ask for new snakes.
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

void vacate(Game& game, SeatId seat, Events& events) {
  Snake& snake = game.snakes[seat];
  if (on_board(snake.state)) end_life(game, {.seat = seat, .cause = Cause::Left, .cell = snake.head}, events);
  set_state(game, seat, SnakeState::Absent, events);
  set_away(game, seat, false, events);
  snake = {};
  game.entrants.remove(seat);
  game.awaiting_heat.remove(seat);
  if (game.progress.winner == seat) {
    game.progress.winner.reset();
    events.progressed = true;
  }
}

}  // namespace

void seat_players(Game& game, const Inputs& inputs, Events& events) {
  for (const SeatId seat : inputs.leave | inputs.join) vacate(game, seat, events);
  for (const SeatId seat : inputs.join) {
    set_state(game, seat, SnakeState::Waiting, events);
    game.snakes[seat].team = inputs.teams[seat];
    game.snakes[seat].knocked_out = game.rules.heat_size != 0 && game.progress.round > 0;
  }
  if (game.rules.play == Play::DropIn) {
    for (const SeatId seat : inputs.respawn& game.seats(SnakeState::Dead)) {
      set_state(game, seat, SnakeState::Waiting, events);
    }
  }
  const SeatSet away = inputs.away & game.seated();
  for (const SeatId seat : (away | game.away) - (away & game.away))
    set_away(game, seat, away.has(seat), events);
}

SeatSet present_seats(const Game& game) { return game.seated() - game.away; }

}  // namespace snakepit
