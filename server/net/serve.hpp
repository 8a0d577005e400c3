// Runs a Node on real threads and TCP sockets.
#pragma once

#include "server/config/config.hpp"

namespace snakepit {

// Until SIGTERM or SIGINT. Throws std::runtime_error with a line that says what to do.
void serve(const Config& config);

}  // namespace snakepit
