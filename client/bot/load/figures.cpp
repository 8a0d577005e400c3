#include "client/bot/load/figures.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "common/base/text.hpp"

namespace snakepit::client::bot::load {
namespace {

constexpr double kBusyPercent = 90;
constexpr double kNotableLagMs = 10;

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

void Figures::operator+=(const Figures& other) {
  elapsed += other.elapsed;
  tester_cpu += other.tester_cpu;
  for (const auto count :
       {&Figures::snapshots, &Figures::snapshot_bytes, &Figures::missed_ticks, &Figures::desyncs,
        &Figures::disconnects, &Figures::reconnects, &Figures::joins, &Figures::failed_joins, &Figures::turns,
        &Figures::respawns, &Figures::slow_reader_drops, &Figures::script_errors}) {
    this->*count += other.*count;
  }
  longest_gap = std::max(longest_gap, other.longest_gap);
  tick_late += other.tick_late;
  turn_latency += other.turn_latency;
  tester_lag += other.tester_lag;
}

std::vector<Measure> measures_of(const Figures& figures) {
  const auto count = [](std::uint64_t value) { return static_cast<double>(value); };
  const Spread late = figures.tick_late.spread();
  const Spread turn = figures.turn_latency.spread();
  return {{"snapshots", count(figures.snapshots)},
          {"bytes_per_snapshot", ratio(count(figures.snapshot_bytes), count(figures.snapshots)), 2},
          {"missed_ticks", count(figures.missed_ticks)},
          {"desyncs", count(figures.desyncs)},
          {"disconnects", count(figures.disconnects)},
          {"reconnects", count(figures.reconnects)},
          {"longest_gap_ms", 1000 * seconds_of(figures.longest_gap), 1},
          {"tick_late_ms.p50", late.p50_ms, 3},
          {"tick_late_ms.p99", late.p99_ms, 3},
          {"tick_late_ms.max", late.max_ms, 3},
          {"turn_latency_ms.p50", turn.p50_ms, 3},
          {"turn_latency_ms.p99", turn.p99_ms, 3},
          {"turn_latency_ms.max", turn.max_ms, 3},
          {"turns", count(figures.turns)},
          {"respawns", count(figures.respawns)},
          {"joins", count(figures.joins)},
          {"failed_joins", count(figures.failed_joins)},
          {"slow_reader_drops", count(figures.slow_reader_drops)},
          {"script_errors", count(figures.script_errors)},
          {"tester_cpu_percent", tester_cpu_percent(figures), 1},
          {"tester_lag_ms.p99", figures.tester_lag.spread().p99_ms, 3}};
}

double seconds_of(Duration duration) { return std::chrono::duration<double>(duration).count(); }

double tester_cpu_percent(const Figures& figures) {
  return 100 * ratio(seconds_of(figures.tester_cpu), seconds_of(figures.elapsed));
}

bool tester_is_bottleneck(const Figures& figures) {
  const double lag_ms = figures.tester_lag.spread().p99_ms;
  return tester_cpu_percent(figures) > kBusyPercent ||
         (lag_ms > kNotableLagMs && lag_ms > figures.tick_late.spread().p99_ms / 2);
}

void set_threshold(Thresholds& thresholds, const std::string& name, double limit) {
  std::vector<std::string_view> names;
  for (const Measure& measure : measures_of({})) names.push_back(measure.name);
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    throw std::invalid_argument(fmt::format("there is no figure called {}. Use one of: {}.", printable(name),
                                            fmt::join(names, ", ")));
  }
  if (!std::isfinite(limit) || limit < 0) {
    throw std::invalid_argument(fmt::format("the threshold for {} must be a number, 0 or more.", name));
  }
  thresholds[name] = limit;
}

std::vector<Verdict> judge(const Figures& figures, const Thresholds& thresholds) {
  std::vector<Verdict> verdicts;
  for (const Measure& measure : measures_of(figures)) {
    const auto threshold = thresholds.find(std::string(measure.name));
    if (threshold != thresholds.end()) verdicts.push_back({measure, threshold->second});
  }
  return verdicts;
}

}  // namespace snakepit::client::bot::load
