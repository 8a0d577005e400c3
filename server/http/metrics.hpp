// /metrics. It only reads counters, so it answers whatever is stuck.
#pragma once

#include "server/admin/store_usage.hpp"

namespace snakepit::server::http {

struct ServerStatus {
  const Metrics& metrics;
  Admission& admission;
  std::function<bool()> ready;
  std::string node_id;  // Empty on a single host.
  // Nothing without TLS.
  std::function<std::optional<WallClock::time_point>()> certificate_expiry;
  std::function<std::optional<admin::StoreUsage>()> store_usage;
  WallClock::time_point started = WallClock::now();
};

// In Prometheus's text format.
std::string metrics_text(const ServerStatus& status);

}  // namespace snakepit::server::http
