// Turns what a client sees into a Game.
#pragma once

#include "common/engine/game.hpp"
#include "common/view/view.hpp"

namespace snakepit {

// Gives a new game the view's tick, progress, board, ground, items and snakes. The game's tiles and seats
// must be enough for them. Throws std::invalid_argument if a snake is not joined up.
void copy_view(const View& view, Game& game);

// The position of a synced view, for looking ahead. step() moves, feeds and collides its snakes, but adds no
// food or hazards, scrolls nothing, starts no snakes and ends no round. It guesses the exits of random warps.
Game game_from(const View& view);

}  // namespace snakepit
