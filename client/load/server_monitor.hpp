// Reads the servers' own figures from /metrics, while a test runs.
#pragma once

#include "client/bot/entries/web_client.hpp"
#include "client/load/report/report.hpp"

namespace snakepit::client::load {

class ServerMonitor {
 public:
  // Each is a server's --http address. Throws std::runtime_error if one has no /metrics.
  explicit ServerMonitor(const std::vector<std::string>& addresses);

  // Of all the servers together, since the last call. Nothing if there are none, or one did not answer in
  // time.
  std::optional<ServerLoad> sample();

 private:
  struct Totals {
    Time at;
    double cpu_seconds = 0;
    double memory_bytes = 0;
    double commit_seconds = 0;
    double commits = 0;
  };

  Totals read(Duration patience);

  std::vector<std::string> urls_;
  bot::entries::WebClient client_;
  std::optional<Totals> last_;
};

}  // namespace snakepit::client::load
