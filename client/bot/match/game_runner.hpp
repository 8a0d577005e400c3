// Where one game of a contest is played: in this process, or in a room on a server.
#pragma once

#include <memory>
#include <span>

#include "client/session/destination.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client::bot {

// A replay needs keyframes to seek by.
constexpr Tick kTicksBetweenKeyframes = 190;

struct GameSetup {
  std::string room;
  pb::RoomSettings settings;
  std::vector<std::string> names;  // By seat.
};

class GameRunner {
 public:
  virtual ~GameRunner() = default;

  // The next room state or snapshot, or null if none came for a moment. It lasts until the next call. Throws
  // std::runtime_error if the server refuses or fails.
  virtual const pb::ServerMessage* next_message() = 0;
  // Every living snake needs one for each tick, before the next message is asked for.
  virtual void send_move(SeatId seat, Direction move, Tick tick) = 0;
};

// Throws std::invalid_argument with a sentence if the settings are bad.
std::unique_ptr<GameRunner> run_locally(const GameSetup& setup);

struct ServerAccess {
  Destination server;
  std::string secret;
  std::string room_password;
  bool needs_battlesnake_rules = false;  // Otherwise a server that lacks them plays without.
};

std::unique_ptr<GameRunner> run_on_server(const GameSetup& setup, const ServerAccess& access);

}  // namespace snakepit::client::bot
