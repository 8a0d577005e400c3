#include "client/load/report.hpp"

#include <gmock/gmock.h>

#include "client/load/capacity_search.hpp"

namespace snakepit::client::load {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(LoadReport, AThresholdIsTheMostAllowed) {
  Report report;
  report.counters.missed_ticks = 3;
  report.checks = judge(report.counters, {{"missed_ticks", 3}, {"desyncs", 0}});
  EXPECT_TRUE(report.passed());
  report.checks = judge(report.counters, {{"missed_ticks", 2}, {"desyncs", 0}});
  EXPECT_FALSE(report.passed());
  EXPECT_THAT(summary_of(report), HasSubstr("FAILED  missed_ticks is 3; the threshold is 2"));
}

TEST(LoadReport, AFigureWithNoSamplesFailsItsThreshold) {
  for (const char* name : {"turn_latency_ms.p99", "tick_late_ms.max", "bytes_per_snapshot", "longest_gap_ms",
                           "tester_lag_ms.p99"}) {
    Report report;
    report.checks = judge(report.counters, {{name, 1}});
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
      if (has_turns) sample.turn_latency = Percentiles{1, 2, 3};
    }
    const std::string html = html_of(report);
    const std::size_t start = html.find("Turn latency");
    int lines = 0;
    for (std::size_t at = start; (at = html.find("<polyline", at + 1)) < html.find("</svg>", start);) ++lines;
    return lines;
  };
  EXPECT_EQ(lines_in_plot({false, false}), 0);
  EXPECT_EQ(lines_in_plot({false, true, true}), 3);
  EXPECT_EQ(lines_in_plot({true, false, true}), 6);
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
  Counters counters{.elapsed = Seconds(10), .tester_cpu = Seconds(5)};
  counters.tick_late.add(Millis(60));
  counters.tester_lag.add(Millis(12));
  EXPECT_FALSE(tester_is_bottleneck(counters));
  Counters busy = counters;
  busy.tester_cpu = Millis(9500);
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
