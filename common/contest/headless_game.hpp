// The game loop for a game with no room, clock or network.
#pragma once

#include <functional>

#include "common/engine/game.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::contest {

// Gets what a spectator would be sent, and adds turns and respawns to the next tick's inputs. Returns false
// to end the game.
using SnapshotHandler =
    std::function<bool(const pb::ServerMessage& snapshot, const Events& events, Inputs& next)>;

// Fills every seat, and steps the game as fast as the handler returns. The first snapshot is a keyframe of
// the game as given, with no events.
void play_headless(Game& game, const SnapshotHandler& on_snapshot);

}  // namespace snakepit::contest
