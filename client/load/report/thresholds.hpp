// The bounds that a load test must keep: those that its user gives, and those that an earlier run sets.
#pragma once

#include <map>

#include "client/load/report/counters.hpp"

namespace snakepit::client::load {

enum class Bound : std::uint8_t { AtMost, AtLeast };

// By the figure's name.
using Thresholds = std::map<std::pair<std::string, Bound>, double>;

// `rule` is a number, alone or after "=" or "<=" for the most, or after ">=" for the least. Throws
// std::invalid_argument for an unknown figure or a bad rule.
void set_threshold(Thresholds& thresholds, const std::string& name, std::string_view rule);
// Takes the name and the rule as one word, such as "snapshots>=1000".
void set_threshold(Thresholds& thresholds, std::string_view word);

struct ThresholdCheck {
  Metric metric;
  double limit = 0;
  Bound bound = Bound::AtMost;
  bool from_baseline = false;

  bool met() const {
    return metric.value && (bound == Bound::AtMost ? *metric.value <= limit : *metric.value >= limit);
  }
};

std::vector<ThresholdCheck> judge(const std::vector<Metric>& metrics, const Thresholds& thresholds);

// The first figure that is over its upper bound already, if any.
std::optional<ThresholdCheck> first_exceeded(const std::vector<Metric>& metrics,
                                             const Thresholds& thresholds);

// A check that each figure of the server's quality is at most this many percent worse than the baseline's.
std::vector<ThresholdCheck> judge_against(const std::vector<Metric>& metrics,
                                          const std::vector<Metric>& baseline, double percent);

// Such as "missed_ticks is 3; the threshold is 2".
std::string text_of(const ThresholdCheck& check);

}  // namespace snakepit::client::load
