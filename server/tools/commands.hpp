// The offline subcommands. Bad input is a std::invalid_argument with one line for the user.
#pragma once

#include <filesystem>
#include <iosfwd>

#include "common/pilot/pilot.hpp"
#include "server/room/state/room_config.hpp"

namespace snakepit::server {

struct Inspection;

// One result a line for each position, up to the first bad line.
void step_positions(std::istream& positions, std::ostream& results);

struct Simulation {
  pb::RoomSettings settings;  // With a seed, and a seat for each snake.
  Tick ticks = 1000;
  Strategy strategy = Strategy::Survivor;
  std::uint32_t rules_version = kRulesVersion;
};

struct SimulationReport {
  Tick ticks = 0;
  std::int64_t deaths = 0;
  std::int64_t meals = 0;
  std::int64_t rounds = 0;
  int longest = 0;
  int furthest = 0;
  std::size_t snapshot_bytes = 0;  // In all.
  std::uint64_t state_hash = 0;
};

// Pilots play from the snapshots, as clients would. The dead respawn, or wait for the next round.
SimulationReport simulate(const Simulation& simulation, const RoomDefaults& defaults);
std::string to_json(const SimulationReport& report);

std::string to_json(const Map& map);

// Prints what it finds, and returns whether the store is undamaged.
bool check_store(Inspection found, std::ostream& report);

}  // namespace snakepit::server
