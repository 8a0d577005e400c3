// The result of a load test, and its formats.
#pragma once

#include <functional>

#include "client/load/report/thresholds.hpp"

namespace snakepit::client::load {

// From the servers' /metrics.
struct ServerLoad {
  double cpu_percent = 0;
  double memory_mb = 0;
  double commit_ms = 0;  // The mean.
};

// About a second of the test.
struct Sample {
  double at_seconds = 0;  // Its end.
  int players = 0;
  double snapshots_per_second = 0;
  std::uint64_t missed_ticks = 0;
  std::uint64_t disconnects = 0;
  std::optional<Percentiles> tick_late;  // These three are empty if there was no sample.
  std::optional<Percentiles> turn_latency;
  std::optional<ServerLoad> server;
  double tester_cpu_percent = 0;
};

// A stage of a scenario, or a trial of --find-max.
struct Span {
  std::string kind;
  int players = 0;  // The most at once.
  Counters counters;
  std::optional<bool> passed;  // For a trial.
};

// One of the parts that a test is dealt into.
struct Share {
  int index = 0;
  int count = 1;
};

struct ThreadLoad {
  std::uint64_t snapshots = 0;
  double cpu_seconds = 0;
};

struct Report {
  std::string server;
  std::string server_version;
  std::string tester_version = SNAKEPIT_VERSION;
  std::int64_t started_unix = 0;  // When the measuring began.
  std::string scenario = "{}";    // As JSON. For a shard, the whole test's.
  std::string mode;
  int room_size = 0;
  int players = 0;  // The most at once.
  int spectators = 0;
  std::optional<Share> shard;
  int shards_merged = 0;
  double round_trip_ms = 0;  // The quickest.
  Counters counters;
  Thresholds thresholds;
  std::vector<ThresholdCheck> checks;  // A shard has none.
  std::vector<Metric> baseline;
  std::vector<Span> spans;
  std::vector<Sample> samples;
  std::vector<ThreadLoad> threads;
  std::optional<int> max_players;  // From --find-max. The figures are then those of its trial.
  bool tester_bottleneck = false;
  std::vector<std::string> warnings;
  std::string failure;  // Why it failed, whatever its thresholds.

  bool passed() const {
    return failure.empty() && std::all_of(checks.begin(), checks.end(), std::mem_fn(&ThresholdCheck::met));
  }
};

std::string summary_of(const Report& report);
std::string html_of(const Report& report);
std::string junit_of(const Report& report);

// The rest is shared by the formats.

// The counters' figures, then any of the server's and of --find-max.
std::vector<Metric> metrics_of_report(const Report& report);
// At most 600. One that stands for several has the worst of each figure, so that no spike is lost.
std::vector<Sample> thinned(const std::vector<Sample>& samples);
// The worse of each figure.
void keep_worst(Sample& sample, const Sample& other);

std::string headline_of(const Report& report);
// Such as "2026-12-30T09:00:00Z".
std::string date_of(std::int64_t unix_seconds);
// For text in HTML or XML.
std::string escaped(std::string_view text);

// Each has a header, and then its rows.
using Table = std::vector<std::vector<std::string>>;
Table span_table(const Report& report);
// With the baseline's figures and the change, if there is one.
Table figure_table(const Report& report);

}  // namespace snakepit::client::load
