// A game, its map and a tick's inputs as the store keeps them, whatever their layout in memory.
#pragma once

#include "common/engine/game.hpp"
#include "records.pb.h"

namespace snakepit::server {

void save_map(const Map& map, saved::Map& out);
void save_game(const Game& game, saved::Game& out);
void save_inputs(const Inputs& inputs, saved::Entry& out);

// These throw std::invalid_argument if the record is damaged.
Map load_map(const saved::Map& saved);
Game load_game(const saved::Game& saved, const Rules& rules);
Inputs load_inputs(const saved::Entry& entry, const Rules& rules);

void require_intact(bool intact, const char* what);

}  // namespace snakepit::server
