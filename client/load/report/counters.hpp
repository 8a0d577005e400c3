// The counters of a load test, and their names in reports and thresholds.
#pragma once

#include <array>
#include <string_view>

#include "client/load/report/histogram.hpp"

namespace snakepit::client::load {

struct Counters {
  Duration elapsed{};
  Duration tester_cpu{};
  Duration busiest_thread_cpu{};
  Duration longest_gap{};  // The longest time that any connection waited for a new tick.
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
  Histogram tick_late;
  Histogram turn_latency;
  Histogram tester_lag;  // How late the tester's own timer ran.
  // Of each new connection: to TCP's answer, from that to Welcome, and from that to the first keyframe.
  Histogram connect;
  Histogram handshake;
  Histogram join;

  // What the same threads counted afterwards.
  void operator+=(const Counters& later);
  // What other threads counted meanwhile.
  void add_concurrent(const Counters& other);
};

template <typename Value>
using CounterField = std::pair<const char*, Value Counters::*>;

constexpr std::array<CounterField<Duration>, 4> kDurations{
    {{"elapsed_us", &Counters::elapsed},
     {"tester_cpu_us", &Counters::tester_cpu},
     {"busiest_thread_cpu_us", &Counters::busiest_thread_cpu},
     {"longest_gap_us", &Counters::longest_gap}}};
constexpr std::array<CounterField<std::uint64_t>, 12> kCounts{
    {{"snapshots", &Counters::snapshots},
     {"snapshot_bytes", &Counters::snapshot_bytes},
     {"missed_ticks", &Counters::missed_ticks},
     {"desyncs", &Counters::desyncs},
     {"disconnects", &Counters::disconnects},
     {"reconnects", &Counters::reconnects},
     {"turns", &Counters::turns},
     {"respawns", &Counters::respawns},
     {"joins", &Counters::joins},
     {"failed_joins", &Counters::failed_joins},
     {"slow_reader_drops", &Counters::slow_reader_drops},
     {"script_errors", &Counters::script_errors}}};
constexpr std::array<CounterField<Histogram>, 6> kHistograms{{{"tick_late_ms", &Counters::tick_late},
                                                              {"turn_latency_ms", &Counters::turn_latency},
                                                              {"connect_ms", &Counters::connect},
                                                              {"handshake_ms", &Counters::handshake},
                                                              {"join_ms", &Counters::join},
                                                              {"tester_lag_ms", &Counters::tester_lag}}};

struct Metric {
  std::string name;             // A dot nests it in JSON.
  std::optional<double> value;  // Nothing if there was no sample.
  int decimals = 0;
};

std::vector<Metric> metrics_of(const Counters& counters);
std::string text_of(const Metric& metric);
// Not measured, if there is none of that name.
Metric metric_named(const std::vector<Metric>& metrics, std::string_view name);

double seconds_of(Duration duration);
double tester_cpu_percent(const Counters& counters);
// Whether the tester was too busy for its lateness to be blamed on the server.
bool tester_is_bottleneck(const Counters& counters);

}  // namespace snakepit::client::load
