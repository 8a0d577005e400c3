// A report as one page that needs no other file, no network and no script.
#include <fmt/ranges.h>

#include <cmath>
#include <span>

#include "client/load/report/report.hpp"

namespace snakepit::client::load {
namespace {

constexpr std::string_view kPageStart = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Snakepit load test</title>
<style>
:root { color-scheme: light dark; --rule: #8884; --good: #17864b; --bad: #d23f31; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin: 2rem 0 .5rem; font-size: 1.15rem; }
.good { color: var(--good); } .bad { color: var(--bad); }
.note { border-left: 4px solid #e69f00; background: #e69f0022; padding: .5rem .8rem; }
.tiles, .plots { display: grid; gap: 1rem 2rem; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); }
.plots { grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); margin-top: 2rem; }
.tiles b { display: block; font-size: 1.7rem; }
figure { margin: 0; } figcaption span { margin-left: .7rem; white-space: nowrap; font-size: .85rem; }
svg text { font-size: 11px; fill: currentColor; } svg line { stroke: var(--rule); }
polyline { fill: none; stroke-width: 1.8; stroke-linejoin: round; }
p, pre { overflow-wrap: anywhere; white-space: pre-wrap; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: .2rem min(.8rem, 1.2vw); border-bottom: 1px solid var(--rule); text-align: right; }
td:first-child, th:first-child { text-align: left; padding-left: 0; }
</style>
)";

// From Okabe and Ito's palette, which the colour-blind can tell apart.
constexpr std::array<std::string_view, 4> kLineColours{"#0072b2", "#009e73", "#d55e00", "#999999"};
constexpr double kPlotLeft = 46;
constexpr double kPlotWidth = 280;
constexpr double kPlotBottom = 150;
constexpr double kPlotHeight = 140;

struct Line {
  std::string_view label;
  std::optional<double> (*value)(const Sample&);
};

// 1, 2 or 5 times a power of ten, of which five at most reach `top`.
double grid_step(double top) {
  const double power = std::pow(10, std::floor(std::log10(top / 5)));
  for (const double factor : {1, 2, 5}) {
    if (5 * factor * power >= top) return factor * power;
  }
  return 10 * power;
}

// The line has a gap where nothing was measured.
std::string polylines_of(const std::vector<Sample>& samples, const Line& line, double top,
                         std::string_view colour) {
  const auto x_after = [&](std::size_t count) {
    return kPlotLeft +
           (count == 0 ? 0 : kPlotWidth * samples[count - 1].at_seconds / samples.back().at_seconds);
  };
  std::string svg;
  std::string points;
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const std::optional<double> value = line.value(samples[index]);
    if (value) {
      const double y = kPlotBottom - kPlotHeight * *value / top;
      if (points.empty()) points = fmt::format("{:.1f},{:.1f}", x_after(index), y);
      points += fmt::format(" {:.1f},{:.1f}", x_after(index + 1), y);
    }
    if (points.empty() || (value && index + 1 < samples.size())) continue;
    svg += fmt::format(R"(<polyline stroke="{}" points="{}"/>)", colour, points);
    points.clear();
  }
  return svg;
}

std::string plot(const std::vector<Sample>& samples, std::string_view title, const std::vector<Line>& lines) {
  double highest = 3;  // Keeps the grid of a count to whole numbers.
  for (const Sample& sample : samples) {
    for (const Line& line : lines) highest = std::max(highest, line.value(sample).value_or(0));
  }
  const double step = grid_step(highest);
  const int rows = static_cast<int>(std::ceil(highest / step));
  std::string svg;
  for (int row = 0; row <= rows; ++row) {
    svg += fmt::format(R"(<line x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/>)"
                       R"(<text x="{0}" y="{2:.1f}" dx="-5" dy="4" text-anchor="end">{3:g}</text>)",
                       kPlotLeft, kPlotLeft + kPlotWidth, kPlotBottom - kPlotHeight * row / rows, row * step);
  }
  const double seconds = samples.back().at_seconds;
  for (int column = 0; column * grid_step(seconds) <= seconds; ++column) {
    const double at = column * grid_step(seconds);
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{:g} s</text>)",
                       kPlotLeft + kPlotWidth * at / seconds, kPlotBottom + 17, at);
  }
  std::string legend;
  for (std::size_t i = lines.size(); i-- > 0;) {
    svg += polylines_of(samples, lines[i], rows * step, kLineColours[i]);
    legend.insert(0, fmt::format(R"(<span style="color:{}">{}</span>)", kLineColours[i], lines[i].label));
  }
  return fmt::format(R"(<figure><figcaption><b>{0}</b>{1}</figcaption>)"
                     R"(<svg viewBox="0 0 345 172" role="img" aria-label="{0}">{2}</svg></figure>)"
                     "\n",
                     title, legend, svg);
}

template <auto figures, auto which>
Line line_within(std::string_view label = "") {
  return {label, [](const Sample& sample) {
            return sample.*figures ? std::optional(*(sample.*figures).*which) : std::nullopt;
          }};
}

template <auto percentiles>
std::vector<Line> percentile_lines() {
  return {line_within<percentiles, &Percentiles::p50_ms>("p50"),
          line_within<percentiles, &Percentiles::p95_ms>("p95"),
          line_within<percentiles, &Percentiles::p99_ms>("p99"),
          line_within<percentiles, &Percentiles::max_ms>("max")};
}

template <auto member>
Line line_of(std::string_view label = "") {
  return {label, [](const Sample& sample) { return std::optional(static_cast<double>(sample.*member)); }};
}

std::string server_plots(const std::vector<Sample>& samples) {
  if (std::none_of(samples.begin(), samples.end(),
                   [](const Sample& sample) { return sample.server.has_value(); }))
    return {};
  return plot(samples, "Server's CPU, % of a core",
              {line_within<&Sample::server, &ServerLoad::cpu_percent>()}) +
         plot(samples, "Server's commit time, ms", {line_within<&Sample::server, &ServerLoad::commit_ms>()}) +
         plot(samples, "Server's memory, MB", {line_within<&Sample::server, &ServerLoad::memory_mb>()});
}

std::string plots(const std::vector<Sample>& samples) {
  if (samples.empty()) return {};
  return "<div class=\"plots\">\n" + plot(samples, "Players", {line_of<&Sample::players>()}) +
         plot(samples, "Tick lateness, ms", percentile_lines<&Sample::tick_late>()) + server_plots(samples) +
         plot(samples, "Turn latency, ms", percentile_lines<&Sample::turn_latency>()) +
         plot(samples, "Snapshots a second", {line_of<&Sample::snapshots_per_second>()}) +
         plot(
             samples, "Faults",
             {line_of<&Sample::missed_ticks>("missed ticks"), line_of<&Sample::disconnects>("disconnects")}) +
         plot(samples, "Tester's CPU, % of a core", {line_of<&Sample::tester_cpu_percent>()}) + "</div>\n";
}

std::string tiles(const Report& report) {
  const Counters& counters = report.counters;
  const auto tile = [](const auto& value, std::string_view label) {
    return fmt::format("<div><b>{}</b>{}</div>", value, label);
  };
  return "<div class=\"tiles\">" + tile(report.players, report.max_players ? "players at most" : "players") +
         tile(counters.missed_ticks, "missed ticks") + tile(counters.desyncs, "desyncs") +
         tile(counters.disconnects, "disconnects") +
         tile(counters.tick_late.empty() ? "not measured"
                                         : fmt::format("{:.1f} ms", counters.tick_late.percentiles()->p99_ms),
              "p99 lateness") +
         tile(text_of(metric_named(metrics_of(counters), "bytes_per_snapshot")), "bytes a snapshot") +
         "</div>\n";
}

// The first row is the header. Only the first cell of a row may hold text from outside.
std::string section(std::string_view title, const Table& rows) {
  if (rows.size() < 2) return {};
  std::string html = fmt::format("<h2>{}</h2>\n<div class=\"wide\"><table>\n<tr><th>{}\n", title,
                                 fmt::join(rows[0], "<th>"));
  for (const auto& row : std::span(rows).subspan(1))
    html += fmt::format("<tr><td>{}<td>{}\n", escaped(row[0]), fmt::join(std::span(row).subspan(1), "<td>"));
  return html + "</table></div>\n";
}

std::string outcome(bool good, std::string_view word) {
  return fmt::format(R"(<span class="{}">{}</span>)", good ? "good" : "bad", word);
}

}  // namespace

std::string html_of(const Report& report) {
  std::string html(kPageStart);
  html += fmt::format("<h1>Load test {}</h1>\n<p>{}</p>\n",
                      outcome(report.passed(), report.passed() ? "passed" : "failed"),
                      escaped(headline_of(report)));
  std::vector<std::string> notes = report.warnings;
  if (!report.failure.empty()) notes.insert(notes.begin(), report.failure);
  for (const std::string& note : notes) html += fmt::format("<p class=\"note\">{}</p>\n", escaped(note));

  Table thresholds{{"figure", "value", "threshold", ""}};
  for (const ThresholdCheck& check : report.checks) {
    thresholds.push_back({check.metric.name, text_of(check.metric),
                          fmt::format("{} {}", check.bound == Bound::AtMost ? "≤" : "≥", check.limit),
                          outcome(check.met(), check.met()           ? "met"
                                               : check.from_baseline ? "regressed"
                                                                     : "failed")});
  }
  const std::string about = fmt::format(
      "<h2>This run</h2>\n<p>{}, with tester {} and server {}.{}</p>\n<pre>{}</pre>\n",
      date_of(report.started_unix), escaped(report.tester_version), escaped(report.server_version),
      report.shards_merged > 0 ? " Plotted percentiles are the worst shard's." : "",
      escaped(report.scenario));
  return html + tiles(report) + plots(thinned(report.samples)) + section("Thresholds", thresholds) +
         section("Stages", span_table(report)) + section("All figures", figure_table(report)) + about +
         "</html>\n";
}

}  // namespace snakepit::client::load
