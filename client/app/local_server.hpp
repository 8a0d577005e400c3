// The server behind Play alone and Host a game.
#pragma once

#include "client/ui/options.hpp"

namespace snakepit::client {

// Null if no snakepit-server lies beside this program.
StartServer local_server_starter();

}  // namespace snakepit::client
