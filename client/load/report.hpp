// The result of a load test, as text, JSON or HTML.
#pragma once

#include <functional>
#include <optional>

#include "client/load/counters.hpp"

namespace snakepit::client::load {

// About a second of the test.
struct Sample {
  double at_seconds = 0;  // Its end.
  int players = 0;
  double snapshots_per_second = 0;
  std::uint64_t missed_ticks = 0;
  std::uint64_t disconnects = 0;
  std::optional<Percentiles> tick_late;  // These two are empty if there was no sample.
  std::optional<Percentiles> turn_latency;
  double tester_cpu_percent = 0;
};

// A stage of a scenario, or a trial of --find-max.
struct Span {
  std::string_view kind;
  int players = 0;  // The most at once.
  double seconds = 0;
  std::vector<Metric> metrics;
  std::optional<bool> passed;  // For a trial.
  bool tester_bottleneck = false;
};

struct Report {
  std::string server;
  std::string mode;
  int room_size = 0;
  int players = 0;  // The most at once.
  int spectators = 0;
  double round_trip_ms = 0;  // The quickest.
  Counters counters;
  std::vector<ThresholdCheck> checks;
  std::vector<Span> spans;
  std::vector<Sample> samples;
  std::optional<int> max_players;  // From --find-max. The figures are then those of its trial.
  bool tester_bottleneck = false;
  std::vector<std::string> warnings;
  std::string failure;  // Why it failed, whatever its thresholds.

  bool passed() const {
    return failure.empty() && std::all_of(checks.begin(), checks.end(), std::mem_fn(&ThresholdCheck::met));
  }
};

std::string summary_of(const Report& report);
std::string json_of(const Report& report);
std::string html_of(const Report& report);

// Shared by the three formats.
std::string headline_of(const Report& report);
std::string text_of(const Metric& metric);
const Metric& metric_named(const std::vector<Metric>& metrics, std::string_view name);

// A header, then a row for each span.
std::vector<std::vector<std::string>> span_table(const Report& report);

}  // namespace snakepit::client::load
