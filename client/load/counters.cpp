#include "client/load/counters.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <stdexcept>

#include "common/base/text.hpp"

namespace snakepit::client::load {
namespace {

constexpr double kBusyPercent = 90;
constexpr double kNotableLagMs = 10;

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

void Counters::operator+=(const Counters& other) {
  elapsed += other.elapsed;
  tester_cpu += other.tester_cpu;
  for (const auto count :
       {&Counters::snapshots, &Counters::snapshot_bytes, &Counters::missed_ticks, &Counters::desyncs,
        &Counters::disconnects, &Counters::reconnects, &Counters::joins, &Counters::failed_joins,
        &Counters::turns, &Counters::respawns, &Counters::slow_reader_drops, &Counters::script_errors}) {
    this->*count += other.*count;
  }
  longest_gap = std::max(longest_gap, other.longest_gap);
  tick_late += other.tick_late;
  turn_latency += other.turn_latency;
  tester_lag += other.tester_lag;
}

std::optional<double> percentile_ms(const Histogram& histogram, double Percentiles::*which) {
  return histogram.empty() ? std::nullopt : std::optional(histogram.percentiles().*which);
}

std::vector<Metric> metrics_of(const Counters& counters) {
  const auto count = [](std::uint64_t value) { return static_cast<double>(value); };
  const auto if_streamed = [&](double value) {
    return counters.snapshots > 0 ? std::optional(value) : std::nullopt;
  };
  return {{"snapshots", count(counters.snapshots)},
          {"bytes_per_snapshot",
           if_streamed(ratio(count(counters.snapshot_bytes), count(counters.snapshots))), 2},
          {"missed_ticks", count(counters.missed_ticks)},
          {"desyncs", count(counters.desyncs)},
          {"disconnects", count(counters.disconnects)},
          {"reconnects", count(counters.reconnects)},
          {"longest_gap_ms",
           counters.longest_gap > Duration::zero() ? std::optional(1000 * seconds_of(counters.longest_gap))
                                                   : std::nullopt,
           1},
          {"tick_late_ms.p50", percentile_ms(counters.tick_late, &Percentiles::p50_ms), 3},
          {"tick_late_ms.p99", percentile_ms(counters.tick_late, &Percentiles::p99_ms), 3},
          {"tick_late_ms.max", percentile_ms(counters.tick_late, &Percentiles::max_ms), 3},
          {"turn_latency_ms.p50", percentile_ms(counters.turn_latency, &Percentiles::p50_ms), 3},
          {"turn_latency_ms.p99", percentile_ms(counters.turn_latency, &Percentiles::p99_ms), 3},
          {"turn_latency_ms.max", percentile_ms(counters.turn_latency, &Percentiles::max_ms), 3},
          {"turns", count(counters.turns)},
          {"respawns", count(counters.respawns)},
          {"joins", count(counters.joins)},
          {"failed_joins", count(counters.failed_joins)},
          {"slow_reader_drops", count(counters.slow_reader_drops)},
          {"script_errors", count(counters.script_errors)},
          {"tester_cpu_percent", tester_cpu_percent(counters), 1},
          {"tester_lag_ms.p99", percentile_ms(counters.tester_lag, &Percentiles::p99_ms), 3}};
}

double seconds_of(Duration duration) { return std::chrono::duration<double>(duration).count(); }

double tester_cpu_percent(const Counters& counters) {
  return 100 * ratio(seconds_of(counters.tester_cpu), seconds_of(counters.elapsed));
}

bool tester_is_bottleneck(const Counters& counters) {
  const double lag_ms = counters.tester_lag.percentiles().p99_ms;
  return tester_cpu_percent(counters) > kBusyPercent ||
         (lag_ms > kNotableLagMs && lag_ms > counters.tick_late.percentiles().p99_ms / 2);
}

void set_threshold(Thresholds& thresholds, const std::string& name, double limit) {
  std::vector<std::string_view> names;
  for (const Metric& metric : metrics_of({})) names.push_back(metric.name);
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    throw std::invalid_argument(fmt::format("there is no figure called {}. Use one of: {}.", printable(name),
                                            fmt::join(names, ", ")));
  }
  if (!std::isfinite(limit) || limit < 0) {
    throw std::invalid_argument(fmt::format("the threshold for {} must be a number, 0 or more.", name));
  }
  thresholds[name] = limit;
}

std::vector<ThresholdCheck> judge(const Counters& counters, const Thresholds& thresholds) {
  std::vector<ThresholdCheck> checks;
  for (const Metric& metric : metrics_of(counters)) {
    const auto threshold = thresholds.find(std::string(metric.name));
    if (threshold != thresholds.end()) checks.push_back({metric, threshold->second});
  }
  return checks;
}

}  // namespace snakepit::client::load
