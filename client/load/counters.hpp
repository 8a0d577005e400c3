// The counters of a load test, and their names in reports and thresholds.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/load/histogram.hpp"

namespace snakepit::client::load {

struct Counters {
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
  Duration longest_gap{};  // The longest time that any connection waited for a new tick.
  Histogram tick_late;
  Histogram turn_latency;
  Histogram tester_lag;  // How late the tester's own timer ran.

  void operator+=(const Counters& other);
};

struct Metric {
  std::string_view name;        // A dot nests it in JSON.
  std::optional<double> value;  // Nothing if there was no sample.
  int decimals = 0;
};

// Nothing if the histogram is empty.
std::optional<double> percentile_ms(const Histogram& histogram, double Percentiles::*which);

std::vector<Metric> metrics_of(const Counters& counters);

double seconds_of(Duration duration);
double tester_cpu_percent(const Counters& counters);

// Whether the tester was too busy for its lateness to be blamed on the server.
bool tester_is_bottleneck(const Counters& counters);

// The maximum for each metric, by name.
using Thresholds = std::map<std::string, double>;

// Throws std::invalid_argument for an unknown metric or an invalid limit.
void set_threshold(Thresholds& thresholds, const std::string& name, double limit);

struct ThresholdCheck {
  Metric metric;
  double limit;

  bool met() const { return metric.value && *metric.value <= limit; }
};

std::vector<ThresholdCheck> judge(const Counters& counters, const Thresholds& thresholds);

}  // namespace snakepit::client::load
