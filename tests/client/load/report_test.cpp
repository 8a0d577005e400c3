#include "client/load/report/report.hpp"

#include <gmock/gmock.h>

#include "client/load/capacity_search.hpp"
#include "client/load/report/json.hpp"

namespace snakepit::client::load {
namespace {

using testing::HasSubstr;
using testing::Not;

std::vector<ThresholdCheck> checks_of(const Counters& counters, const std::vector<std::string>& words) {
  Thresholds thresholds;
  for (const std::string& word : words) set_threshold(thresholds, word);
  return judge(metrics_of(counters), thresholds);
}

TEST(LoadReport, ALowerBoundIsTheLeastAllowed) {
  const Counters counters{.snapshots = 1000};
  EXPECT_TRUE(checks_of(counters, {"snapshots>=1000"}).at(0).met());
  EXPECT_EQ(text_of(checks_of(counters, {"snapshots >= 1001"}).at(0)),
            "snapshots is 1000; the lower bound is 1001");
  EXPECT_FALSE(checks_of(counters, {"snapshots >= 1001"}).at(0).met());
}

TEST(LoadReport, OnlyAMeasuredFigureOverItsUpperBoundStopsATest) {
  Thresholds thresholds;
  for (const char* word : {"snapshots>=1000", "tick_late_ms.p99=1", "desyncs<=0"})
    set_threshold(thresholds, word);
  EXPECT_FALSE(first_exceeded(metrics_of({}), thresholds));
  EXPECT_EQ(first_exceeded(metrics_of({.desyncs = 1}), thresholds).value().metric.name, "desyncs");
}

TEST(LoadReport, ARegressionIsWorseByTheGivenShareAndMoreThanNoise) {
  const auto regressed = [](const char* name, double old, double now) {
    const auto checks = judge_against({{name, now, 3}}, {{name, old}}, 10);
    return !checks.empty() && !checks[0].met();
  };
  EXPECT_FALSE(regressed("tick_late_ms.p99", 20, 22));
  EXPECT_TRUE(regressed("tick_late_ms.p99", 20, 22.1));
  EXPECT_FALSE(regressed("tick_late_ms.p50", 0.2, 0.9));
  EXPECT_TRUE(regressed("missed_ticks", 0, 1));
  EXPECT_TRUE(regressed("max_players", 1000, 800));
  EXPECT_FALSE(regressed("join_ms.p99", 10, 50));
  EXPECT_FALSE(regressed("turns", 100, 200));
}

TEST(LoadReport, JunitHasACaseForEachThreshold) {
  Report report{.failure = "a <\"b\">"};
  report.checks = checks_of({.missed_ticks = 1}, {"missed_ticks=0", "desyncs=0"});
  EXPECT_THAT(junit_of(report),
              testing::AllOf(HasSubstr(R"(tests="3" failures="2")"), HasSubstr("a &lt;&quot;b&quot;&gt;"),
                             HasSubstr(R"(name="desyncs &lt;= 0"></testcase>)")));
}

TEST(LoadReport, AThresholdIsTheMostAllowed) {
  Report report;
  report.counters.missed_ticks = 3;
  report.checks = checks_of(report.counters, {"missed_ticks=3", "desyncs=0"});
  EXPECT_TRUE(report.passed());
  report.checks = checks_of(report.counters, {"missed_ticks=2", "desyncs=0"});
  EXPECT_FALSE(report.passed());
  EXPECT_THAT(summary_of(report), HasSubstr("FAILED  missed_ticks is 3; the threshold is 2"));
}

TEST(LoadReport, AFigureWithNoSamplesFailsItsThreshold) {
  for (const char* name : {"turn_latency_ms.p99", "tick_late_ms.max", "bytes_per_snapshot", "longest_gap_ms",
                           "tester_lag_ms.p99"}) {
    Report report;
    report.checks = checks_of(report.counters, {name + std::string("=1")});
    EXPECT_FALSE(report.passed()) << name;
    EXPECT_THAT(summary_of(report), HasSubstr(std::string("FAILED  ") + name + " is not measured"));
    EXPECT_THAT(json_of(report), HasSubstr(R"("value": null)"));
  }
}

TEST(LoadReport, PlotsAGapWhereNothingWasMeasured) {
  const auto lines_in_plot = [](const std::vector<bool>& measured) {
    Report report;
    for (const bool has_turns : measured) {
      Sample& sample = report.samples.emplace_back();
      sample.at_seconds = static_cast<double>(report.samples.size());
      if (has_turns) sample.turn_latency = Percentiles{1, 2, 3, 4};
    }
    const std::string html = html_of(report);
    const std::size_t start = html.find("Turn latency");
    int lines = 0;
    for (std::size_t at = start; (at = html.find("<polyline", at + 1)) < html.find("</svg>", start);) ++lines;
    return lines;
  };
  EXPECT_EQ(lines_in_plot({false, false}), 0);
  EXPECT_EQ(lines_in_plot({false, true, true}), 4);
  EXPECT_EQ(lines_in_plot({true, false, true}), 8);
}

TEST(LoadReport, KeepsOthersTextOutOfTheMarkup) {
  const Report report{.server = "<b>host", .mode = "<i>", .warnings = {"<script>"}, .failure = "<img>&"};
  const std::string html = html_of(report);
  for (const char* markup : {"<b>host", "<i>", "<script>", "<img>"})
    EXPECT_THAT(html, Not(HasSubstr(markup)));
  EXPECT_THAT(html, HasSubstr("&lt;img&gt;&amp;"));
}

TEST(LoadReport, ALongTestPlotsFewPointsAndKeepsItsSpike) {
  Report report;
  for (int second = 1; second <= 20'000; ++second) {
    report.samples.push_back({.at_seconds = 1.0 * second, .players = second == 12'345 ? 1000 : 0});
  }
  const std::string html = html_of(report);
  EXPECT_LT(html.size(), 150'000U);
  EXPECT_THAT(html, HasSubstr(",10.0 "));  // The top of the plot.
}

TEST(LoadReport, BlamesTheTesterOnlyWhenItIsBusyOrHeldUp) {
  Counters counters{.elapsed = Seconds(10), .tester_cpu = Seconds(15), .busiest_thread_cpu = Seconds(8)};
  counters.tick_late.add(Millis(60));
  counters.tester_lag.add(Millis(12));
  EXPECT_FALSE(tester_is_bottleneck(counters));
  Counters busy = counters;
  busy.busiest_thread_cpu = Millis(9500);
  EXPECT_TRUE(tester_is_bottleneck(busy));
  counters.tester_lag.add(Millis(50));
  EXPECT_TRUE(tester_is_bottleneck(counters));
}

TEST(LoadSearch, EndsWithinFivePercentOrARoomOfAnyCapacity) {
  for (int capacity = 0; capacity < 21'000; capacity += 1 + capacity / 7) {
    CapacitySearch search(100, 8, 20'000);
    for (int trials = 0; search.next(); ++trials) {
      ASSERT_LT(trials, 16);
      search.record(search.next() <= capacity);
    }
    const int truth = std::min(capacity, 20'000);
    EXPECT_LE(search.best(), truth);
    EXPECT_GE(search.best(), truth * 0.95 - 8);
    EXPECT_EQ(search.found_limit(), capacity < 20'000);
  }
}

}  // namespace
}  // namespace snakepit::client::load
