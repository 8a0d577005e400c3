#include "client/load/report/counters.hpp"

#include <fmt/format.h>

namespace snakepit::client::load {
namespace {

constexpr double kBusyShare = 0.9;
constexpr double kNotableLagMs = 10;

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

std::optional<double> if_measured(bool measured, double value) {
  return measured ? std::optional(value) : std::nullopt;
}

}  // namespace

void Counters::operator+=(const Counters& later) {
  elapsed += later.elapsed;
  tester_cpu += later.tester_cpu;
  busiest_thread_cpu += later.busiest_thread_cpu;
  longest_gap = std::max(longest_gap, later.longest_gap);
  for (const auto& [name, count] : kCounts) this->*count += later.*count;
  for (const auto& [name, histogram] : kHistograms) this->*histogram += later.*histogram;
}

void Counters::add_concurrent(const Counters& other) {
  const Duration longest = std::max(elapsed, other.elapsed);
  const Duration busiest = std::max(busiest_thread_cpu, other.busiest_thread_cpu);
  *this += other;
  elapsed = longest;
  busiest_thread_cpu = busiest;
}

std::vector<Metric> metrics_of(const Counters& counters) {
  std::vector<Metric> metrics;
  for (const auto& [name, member] : kCounts) {
    const auto count = static_cast<double>(counters.*member);
    const auto snapshots = static_cast<double>(counters.snapshots);
    metrics.push_back(
        member == &Counters::snapshot_bytes
            ? Metric{"bytes_per_snapshot", if_measured(snapshots > 0, ratio(count, snapshots)), 2}
            : Metric{name, count});
  }
  metrics.push_back(
      {"longest_gap_ms",
       if_measured(counters.longest_gap > Duration::zero(), 1000 * seconds_of(counters.longest_gap)), 1});
  for (const auto& [name, member] : kHistograms) {
    const std::optional<Percentiles> measured = (counters.*member).percentiles();
    const Percentiles all = measured.value_or(Percentiles{});
    for (const auto& [part, value] : {std::pair("p50", all.p50_ms), std::pair("p95", all.p95_ms),
                                      std::pair("p99", all.p99_ms), std::pair("max", all.max_ms)}) {
      if (member != &Counters::tester_lag || std::string_view(part) == "p99")
        metrics.push_back({fmt::format("{}.{}", name, part), if_measured(measured.has_value(), value), 3});
    }
  }
  metrics.push_back({"tester_cpu_percent", tester_cpu_percent(counters), 1});
  return metrics;
}

std::string text_of(const Metric& metric) {
  return metric.value ? fmt::format("{:.{}f}", *metric.value, metric.decimals) : "not measured";
}

Metric metric_named(const std::vector<Metric>& metrics, std::string_view name) {
  const auto found =
      std::find_if(metrics.begin(), metrics.end(), [&](const Metric& one) { return one.name == name; });
  return found != metrics.end() ? *found : Metric{std::string(name)};
}

double seconds_of(Duration duration) { return std::chrono::duration<double>(duration).count(); }

double tester_cpu_percent(const Counters& counters) {
  return 100 * ratio(seconds_of(counters.tester_cpu), seconds_of(counters.elapsed));
}

bool tester_is_bottleneck(const Counters& counters) {
  const auto p99_of = [](const Histogram& histogram) {
    return histogram.percentiles().value_or(Percentiles{}).p99_ms;
  };
  return ratio(seconds_of(counters.busiest_thread_cpu), seconds_of(counters.elapsed)) > kBusyShare ||
         p99_of(counters.tester_lag) > std::max(kNotableLagMs, p99_of(counters.tick_late) / 2);
}

}  // namespace snakepit::client::load
