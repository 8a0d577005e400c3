// A whole load test. Both throw std::invalid_argument for a scenario that cannot run here, and
// std::runtime_error for a server that cannot be reached.
#pragma once

#include "client/cli/credentials.hpp"
#include "client/load/report/report.hpp"
#include "client/load/scenario.hpp"

namespace snakepit::client::load {

// The server, and how this machine loads it.
struct Target {
  Destination server;
  std::vector<std::string> source_ips;
  std::vector<std::string> http_addresses;  // Of the servers whose /metrics the report plots.
  int threads = 1;
};

// With a `shard`, only that part of the scenario, and no threshold is judged.
Report run_scenario(const Target& target, const Scenario& whole, std::optional<Share> shard = {});

// Each trial holds a number of players for the scenario's length. The first has `scenario.players`.
Report find_max(const Target& target, Scenario scenario, int most_players);

}  // namespace snakepit::client::load
