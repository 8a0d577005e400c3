// What a load test does, from flags or from a TOML file. docs/load-testing.md has the format.
#pragma once

#include <filesystem>

#include "client/load/report/report.hpp"
#include "common/pilot/pilot.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client::load {

constexpr int kMaxConnections = 1'000'000;
constexpr double kLeastSeconds = 0.1;
constexpr double kMostSeconds = 7 * 86'400;

struct Stage {
  enum class Kind {
    Ramp,   // Evenly to `players`.
    Hold,   // Stays as it is.
    Spike,  // At once to `players`, and back when it ends.
  };

  Kind kind = Kind::Hold;
  Duration length = Seconds(10);
  int players = 0;
};

std::string_view name_of(Stage::Kind kind);

// The target number of players during a stage that began with `before`.
int players_during(const Stage& stage, int before, Duration since_start);
int players_after(const Stage& stage, int before);

// A part of the mix of players.
struct Style {
  Strategy strategy = Strategy::Wander;
  std::filesystem::path script;  // If set, it steers instead.
  int weight = 1;
};

struct Scenario {
  int players = 100;  // They all join before the first stage.
  int room_size = 8;
  int spectators = 0;
  int slow_readers = 0;
  double churn_per_second = 0;
  double joins_per_second = 2000;
  Duration warm_up{};  // Played before the first stage, and not counted.
  std::uint64_t seed = 1;
  bool ranked = false;      // The players are bots with names, so their scores and replays are stored.
  bool heartbeats = false;  // The players answer snapshots, as people's clients do.
  pb::RoomSettings room;
  std::string room_password;
  std::vector<Style> mix{Style{}};
  std::vector<Stage> stages{Stage{}};
  Thresholds thresholds;
  bool stop_early = false;    // As soon as a figure is over its threshold.
  std::int64_t start_at = 0;  // The Unix time at which the first stage begins; 0 for when all have joined.
};

// Throws std::invalid_argument with a line that names the file, the line and the cause.
Scenario read_scenario(const std::filesystem::path& file);

Duration duration_of(double seconds);
Duration length_of(const Scenario& scenario);
int most_players(const Scenario& scenario);

// How many of the first `total` fall to that share, when they are dealt out `group` at a time.
int share_of(int total, Share share, int group = 1);
// That shard's players, spectators and rates. Throws std::invalid_argument if it would get no room.
Scenario shard_of(const Scenario& scenario, Share shard);

// For reports. It holds no password.
std::string scenario_json(const Scenario& scenario);

// The index in `mix` for this player. Every run of (sum of weights) players has the exact proportions.
std::size_t style_of(const std::vector<Style>& mix, int player);

// The scenario's room settings, with a load test's defaults.
pb::RoomSettings room_settings(const Scenario& scenario);

}  // namespace snakepit::client::load
