// Runs a Node on real threads and TCP sockets.
#pragma once

#include <functional>

#include "common/protocol/address.hpp"
#include "server/room/plan.hpp"

namespace snakepit {

class Store;

struct ServeOptions {
  Address listen;
  int threads = 1;
  House house;
};

// Until SIGTERM or SIGINT. `open_store` is called once the port is ours, and may return null.
// Throws std::runtime_error with a line that says what to do.
void serve(ServeOptions options, const std::function<Store*()>& open_store);

}  // namespace snakepit
