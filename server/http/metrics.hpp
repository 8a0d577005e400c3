// /metrics. It reads atomics and asks no thread, so it answers whatever is stuck.
#pragma once

#include <chrono>
#include <string>

#include "server/session/policy.hpp"

namespace snakepit::server {
class Server;
}

namespace snakepit::server::http {

// What stays the same while a server runs.
struct Facts {
  std::string node_id;  // Empty on a single host.
  Limits limits;
  std::chrono::system_clock::time_point started = std::chrono::system_clock::now();
};

// In Prometheus's text format.
std::string metrics_text(Server& node, const Facts& facts);

}  // namespace snakepit::server::http
