// The phases of a tick, in the order that step() runs them. Each has a file of its own.
#pragma once

#include "common/engine/game.hpp"

namespace snakepit {

void seat_players(Game& game, const Inputs& inputs, Events& events);
void scroll_course(Game& game, Events& events);
// Moves, feeds and collides the snakes, and takes dead ones off the board.
void move_snakes(Game& game, const Inputs& inputs, Events& events);
void run_timers(Game& game, Events& events);
void run_match(Game& game, const Inputs& inputs, Events& events);
void place_newcomers(Game& game, Events& events);
void add_items(Game& game, Events& events);

// Parts of one phase that another phase calls.
void start_course(Game& game, Events& events);
// Places these snakes for a round, to start on `starts_at`. Returns those that found room.
SeatSet place_for_round(Game& game, SeatSet seats, Tick starts_at, Events& events);
// Seated, and not away.
SeatSet present_seats(const Game& game);

}  // namespace snakepit
