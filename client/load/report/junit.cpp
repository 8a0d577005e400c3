// A report as JUnit XML, with a test case for each threshold.
#include <fmt/format.h>

#include "client/load/report/report.hpp"

namespace snakepit::client::load {

std::string junit_of(const Report& report) {
  std::string cases;
  int failures = 0;
  const auto add_case = [&](const std::string& name, const std::string& failure) {
    failures += failure.empty() ? 0 : 1;
    cases += fmt::format(R"(    <testcase classname="snakepit.load" name="{}">{}</testcase>)"
                         "\n",
                         escaped(name),
                         failure.empty() ? "" : fmt::format(R"(<failure message="{}"/>)", escaped(failure)));
  };
  add_case("the test runs to its end", report.failure);
  for (const ThresholdCheck& check : report.checks) {
    const std::string rule =
        check.from_baseline ? "has not regressed"
                            : fmt::format("{} {}", check.bound == Bound::AtMost ? "<=" : ">=", check.limit);
    add_case(check.metric.name + " " + rule, check.met() ? "" : text_of(check));
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="snakepit load" tests="{}" failures="{}" time="{:.3f}" timestamp="{}">
{}    <system-out>{}</system-out>
  </testsuite>
</testsuites>
)",
                     report.checks.size() + 1, failures, seconds_of(report.counters.elapsed),
                     date_of(report.started_unix), cases, escaped(headline_of(report)));
}

}  // namespace snakepit::client::load
