// The phases of a tick, in the order that step() runs them.
#pragma once

#include "common/engine/game.hpp"

namespace snakepit {

void seat_players(Game& game, const Inputs& inputs, Events& events);
void scroll_course(Game& game, Events& events);
// Does what move_snakes() would, faster, if nothing is eaten, hit or entered. Otherwise it changes nothing.
bool move_if_plain(Game& game, const Inputs& inputs);
// Moves, feeds and collides the snakes, and takes dead ones off the board.
void move_snakes(Game& game, const Inputs& inputs, Events& events);
void run_timers(Game& game, Events& events);
void run_match(Game& game, const Inputs& inputs, Events& events);
void grow_board(Game& game, Events& events);
void place_newcomers(Game& game, Events& events);
void add_items(Game& game, Events& events);

// Parts of one phase that another phase calls.
void start_course(Game& game, Events& events);
// Places these snakes for a round, to start on `starts_at`. Returns those that found room.
SeatSet place_for_round(Game& game, SeatSet seats, Tick starts_at, Events& events);
// The first food of a round with Rules::standard_opening.
void add_opening_food(Game& game, Events& events);
// Seated, and not away.
SeatSet present_seats(const Game& game);

// Knockouts. Draws the players of the next heat.
SeatSet draw_heat(Game& game, Events& events);
// The better half of the heat that has just ended goes on.
void judge_heat(Game& game, Events& events);
bool knockout_decided(const Game& game);

}  // namespace snakepit
