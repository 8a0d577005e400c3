// A game as clients are told of it.
#pragma once

#include "common/engine/game.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit {

// Each replaces what `out` held.
void write_keyframe(const Game& game, pb::Keyframe& out);
// The tick that gave these events: a delta, or a keyframe where a delta will not do.
void write_snapshot(const Game& game, const Events& events, pb::ServerMessage& out);

}  // namespace snakepit
