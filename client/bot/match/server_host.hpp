// Hosts a contest's games in rooms on a server.
#pragma once

#include <stop_token>

#include "client/session/destination.hpp"
#include "common/contest/game_host.hpp"

namespace snakepit::client::bot::match {

struct ServerAccess {
  Destination server;
  std::string secret;
  std::string room_password;
};

// The host waits while the server is at a limit on rooms. It throws std::runtime_error if the server refuses
// or fails. It may be called on several threads.
contest::GameHost host_on_server(ServerAccess access, std::stop_token stop);

}  // namespace snakepit::client::bot::match
