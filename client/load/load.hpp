// A whole load test. Both throw std::invalid_argument for a scenario that cannot run here, and
// std::runtime_error for a server that cannot be reached.
#pragma once

#include "client/cli/credentials.hpp"
#include "client/load/report.hpp"
#include "client/load/scenario.hpp"

namespace snakepit::client::load {

Report run_scenario(const Destination& server, const Scenario& scenario);

// Each trial holds a number of players for the scenario's length. The first has `scenario.players`.
Report find_max(const Destination& server, const Scenario& scenario, int most_players);

}  // namespace snakepit::client::load
