// Runs a Server on real threads and sockets.
#pragma once

#include "server/config/config.hpp"

namespace snakepit::server {

// Until SIGTERM or SIGINT. Throws std::runtime_error with a line that says what to do.
void serve(const Config& config);

// Reads what serve() would, but opens no port and no store. Returns its warnings, or throws as it would.
std::vector<std::string> check_config(const Config& config);

}  // namespace snakepit::server
