// The pilots that steer a room's house bots and absent players. Like any client, they see only a View.
#pragma once

#include <memory>

#include "common/engine/game.hpp"
#include "server/room/room_config.hpp"
#include "server/room/roster.hpp"

namespace snakepit::server {

std::string_view house_bot_name(int number);

// In a round, only house bots are left alive while players wait for the next.
bool players_sit_out(const Game& game, const Roster& roster);

class BotDriver {
 public:
  // Adds the pilots' turns, and house bots' wishes to respawn.
  void steer(const Game& game, const Roster& roster, const RoomConfig& plan, Inputs& inputs);
  void observe(const pb::ServerMessage& snapshot);

 private:
  std::unique_ptr<View> view_;  // Only while there is a snake to steer.
};

}  // namespace snakepit::server
