// What a stretch of a load test counted, and the names by which reports and thresholds know it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "client/bot/load/histogram.hpp"

namespace snakepit::client::bot::load {

struct Figures {
  Duration elapsed{};
  Duration tester_cpu{};
  std::uint64_t snapshots = 0;
  std::uint64_t snapshot_bytes = 0;
  std::uint64_t missed_ticks = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t disconnects = 0;
  std::uint64_t reconnects = 0;
  std::uint64_t joins = 0;
  std::uint64_t failed_joins = 0;
  std::uint64_t turns = 0;
  std::uint64_t respawns = 0;
  std::uint64_t slow_reader_drops = 0;
  std::uint64_t script_errors = 0;
  Duration longest_gap{};  // That any connection went without a new tick.
  Histogram tick_late;
  Histogram turn_latency;
  Histogram tester_lag;  // How late the tester's own timer ran.

  void operator+=(const Figures& other);
};

struct Measure {
  std::string_view name;  // A dot nests it in JSON.
  double value;
  int decimals = 0;
};

std::vector<Measure> measures_of(const Figures& figures);

double seconds_of(Duration duration);
double tester_cpu_percent(const Figures& figures);

// Whether the tester was too busy for its lateness to be blamed on the server.
bool tester_is_bottleneck(const Figures& figures);

// The most that each named measure may be.
using Thresholds = std::map<std::string, double>;

// Throws std::invalid_argument if there is no such measure or the limit is no limit.
void set_threshold(Thresholds& thresholds, const std::string& name, double limit);

struct Verdict {
  Measure measure;
  double limit;

  bool met() const { return measure.value <= limit; }
};

std::vector<Verdict> judge(const Figures& figures, const Thresholds& thresholds);

}  // namespace snakepit::client::bot::load
