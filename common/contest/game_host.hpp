// Where one game of a contest is played: in this process, or in a room on a server.
#pragma once

#include <functional>

#include "common/engine/game.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::contest {

// A replay needs keyframes to seek by.
constexpr Tick kTicksBetweenKeyframes = 190;

struct GameSetup {
  std::string room;
  pb::RoomSettings settings;       // With the seed, and a seat for each name.
  std::vector<std::string> names;  // By seat.
};

// Gets the room's state and each snapshot. On a new tick it adds a turn for every living snake. Returns false
// to end the game.
using MessageHandler = std::function<bool(const pb::ServerMessage& message, Inputs& next)>;

// Blocks until the handler ends the game, unless the contest is stopped first.
using GameHost = std::function<void(const GameSetup&, const MessageHandler&)>;

// The GameHost that steps the engine here. Throws std::invalid_argument with a sentence for bad settings.
void host_locally(const GameSetup& setup, const MessageHandler& on_message);

}  // namespace snakepit::contest
