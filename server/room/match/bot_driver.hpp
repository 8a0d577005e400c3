// The pilots that steer a room's house bots and absent players. They know no more than a client could.
#pragma once

#include <memory>

#include "server/room/state/room_data.hpp"

namespace snakepit::server {

class BotDriver {
 public:
  // Adds the pilots' turns, and respawns for dead house bots.
  void steer(const Game& game, const Roster& roster, const RoomConfig& config, Inputs& inputs);
  void observe(const pb::ServerMessage& snapshot);

 private:
  std::unique_ptr<View> view_;  // Only while there is a snake to steer.
};

}  // namespace snakepit::server
