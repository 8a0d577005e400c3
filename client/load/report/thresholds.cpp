#include "client/load/report/thresholds.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <stdexcept>

#include "common/base/text.hpp"

namespace snakepit::client::load {
namespace {

// A time varies by this much between runs on a quiet machine.
constexpr double kNoiseMs = 1;

// Counts that follow from the scenario, single worst cases and the tester's own load say nothing of a
// regression.
std::optional<Bound> regression_bound_of(std::string_view name) {
  if (name == "max_players") return Bound::AtLeast;
  // A connection is timed only once, so those times are too few for more than a median.
  const bool is_percentile =
      name.starts_with("tick_late_ms.p") || name.starts_with("turn_latency_ms.p") || name.ends_with(".p50");
  for (const std::string_view cost : {"bytes_per_snapshot", "missed_ticks", "desyncs", "disconnects",
                                      "failed_joins", "server_cpu_percent", "server_memory_mb"}) {
    if (name == cost) return Bound::AtMost;
  }
  return is_percentile ? std::optional(Bound::AtMost) : std::nullopt;
}

}  // namespace

void set_threshold(Thresholds& thresholds, const std::string& name, std::string_view rule) {
  std::vector<std::string> names;
  for (const Metric& metric : metrics_of({})) names.push_back(metric.name);
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    throw std::invalid_argument(fmt::format("there is no figure called {}. Use one of: {}.", printable(name),
                                            fmt::join(names, ", ")));
  }
  rule = trim_spaces(rule);
  const Bound bound = rule.starts_with(">=") ? Bound::AtLeast : Bound::AtMost;
  rule = trim_spaces(rule.substr(rule.starts_with('=')                               ? 1
                                 : rule.starts_with("<=") || bound == Bound::AtLeast ? 2
                                                                                     : 0));
  double limit = -1;
  if (std::from_chars(rule.begin(), rule.end(), limit).ptr != rule.end() || !std::isfinite(limit) ||
      limit < 0) {
    throw std::invalid_argument(fmt::format(
        "the threshold for {} must be a number, 0 or more, or a lower bound such as \">=1000\".", name));
  }
  thresholds[{name, bound}] = limit;
}

void set_threshold(Thresholds& thresholds, std::string_view word) {
  const std::size_t rule = word.find_first_of("<>=");
  if (rule == std::string_view::npos) {
    throw std::invalid_argument(
        "--threshold takes NAME=NUMBER or, in quotes, NAME>=NUMBER, such as tick_late_ms.p99=20 or "
        "'snapshots>=1000'.");
  }
  set_threshold(thresholds, std::string(trim_spaces(word.substr(0, rule))), word.substr(rule));
}

std::vector<ThresholdCheck> judge(const std::vector<Metric>& metrics, const Thresholds& thresholds) {
  std::vector<ThresholdCheck> checks;
  for (const Metric& metric : metrics) {
    for (const Bound bound : {Bound::AtLeast, Bound::AtMost}) {
      if (const auto found = thresholds.find({metric.name, bound}); found != thresholds.end())
        checks.push_back({metric, found->second, bound});
    }
  }
  return checks;
}

std::optional<ThresholdCheck> first_exceeded(const std::vector<Metric>& metrics,
                                             const Thresholds& thresholds) {
  for (const ThresholdCheck& check : judge(metrics, thresholds)) {
    if (check.bound == Bound::AtMost && check.metric.value && !check.met()) return check;
  }
  return std::nullopt;
}

std::vector<ThresholdCheck> judge_against(const std::vector<Metric>& metrics,
                                          const std::vector<Metric>& baseline, double percent) {
  std::vector<ThresholdCheck> checks;
  for (const Metric& metric : metrics) {
    const std::optional<Bound> bound = regression_bound_of(metric.name);
    const std::optional<double> old = metric_named(baseline, metric.name).value;
    if (!bound || !old) continue;
    const double slack =
        std::max(*old * percent / 100, metric.name.find("_ms.") != std::string::npos ? kNoiseMs : 0);
    // The baseline's file has three decimals.
    const double rounding = metric.decimals > 0 ? 0.001 : 0;
    const double limit =
        std::round((bound == Bound::AtMost ? *old + slack + rounding : *old - slack) * 1000) / 1000;
    checks.push_back({metric, limit, *bound, true});
  }
  return checks;
}

std::string text_of(const ThresholdCheck& check) {
  const bool lower = check.bound == Bound::AtLeast;
  return fmt::format("{} is {}; the {} {}", check.metric.name, text_of(check.metric),
                     check.from_baseline ? (lower ? "baseline needs" : "baseline allows")
                                         : (lower ? "lower bound is" : "threshold is"),
                     check.limit);
}

}  // namespace snakepit::client::load
