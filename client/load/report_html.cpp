// A report as one page that needs no other file, no network and no script.
#include <fmt/ranges.h>

#include <cmath>

#include "client/load/report.hpp"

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
.plots { grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); margin-top: 2rem; }
.tiles b { display: block; font-size: 1.7rem; }
figure { margin: 0; } figcaption span { margin-left: .7rem; white-space: nowrap; font-size: .85rem; }
svg text { font-size: 11px; fill: currentColor; } svg line { stroke: var(--rule); }
polyline { fill: none; stroke-width: 1.8; stroke-linejoin: round; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
td, th { padding: .2rem .8rem; border-bottom: 1px solid var(--rule); text-align: right; }
td:first-child, th:first-child { text-align: left; padding-left: 0; }
</style>
)";

// From Okabe and Ito's palette, which the colour-blind can tell apart.
constexpr std::array<std::string_view, 3> kLineColours{"#0072b2", "#d55e00", "#999999"};
constexpr std::size_t kMaxPoints = 600;
constexpr double kPlotLeft = 46;
constexpr double kPlotWidth = 280;
constexpr double kPlotBottom = 150;
constexpr double kPlotHeight = 140;

struct Line {
  std::string_view label;
  std::optional<double> (*value)(const Sample&);
};

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  }
  return safe;
}

// 1, 2 or 5 times a power of ten, of which five at most reach `top`.
double grid_step(double top) {
  const double power = std::pow(10, std::floor(std::log10(top / 5)));
  for (const double factor : {1, 2, 5}) {
    if (5 * factor * power >= top) return factor * power;
  }
  return 10 * power;
}

// A point that stands for several samples shows the worst, so that no spike is lost. The line has a gap where
// nothing was measured.
std::string polylines_of(const std::vector<Sample>& samples, const Line& line, double top,
                         std::string_view colour) {
  const std::size_t stride = (samples.size() + kMaxPoints - 1) / kMaxPoints;
  const auto x_after = [&](std::size_t count) {
    return kPlotLeft +
           (count == 0 ? 0 : kPlotWidth * samples[count - 1].at_seconds / samples.back().at_seconds);
  };
  std::string svg;
  std::string points;
  for (std::size_t first = 0; first < samples.size(); first += stride) {
    const std::size_t end = std::min(first + stride, samples.size());
    std::optional<double> value;
    for (std::size_t i = first; i < end; ++i) value = std::max(value, line.value(samples[i]));
    if (value) {
      const double y = kPlotBottom - kPlotHeight * *value / top;
      if (points.empty()) points = fmt::format("{:.1f},{:.1f}", x_after(first), y);
      points += fmt::format(" {:.1f},{:.1f}", x_after(end), y);
    }
    if (points.empty() || (value && end < samples.size())) continue;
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

template <std::optional<Percentiles> Sample::*percentiles, double Percentiles::*which>
std::optional<double> percentile_in(const Sample& sample) {
  const std::optional<Percentiles>& measured = sample.*percentiles;
  return measured ? std::optional(*measured.*which) : std::nullopt;
}

template <std::optional<Percentiles> Sample::*percentiles>
std::vector<Line> percentile_lines() {
  return {{"p50", percentile_in<percentiles, &Percentiles::p50_ms>},
          {"p99", percentile_in<percentiles, &Percentiles::p99_ms>},
          {"max", percentile_in<percentiles, &Percentiles::max_ms>}};
}

template <auto member>
Line line_of(std::string_view label = "") {
  return {label, [](const Sample& sample) { return std::optional(static_cast<double>(sample.*member)); }};
}

std::string plots(const std::vector<Sample>& samples) {
  if (samples.empty()) return {};
  return "<div class=\"plots\">\n" + plot(samples, "Players", {line_of<&Sample::players>()}) +
         plot(samples, "Tick lateness, ms", percentile_lines<&Sample::tick_late>()) +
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
                                         : fmt::format("{:.1f} ms", counters.tick_late.percentiles().p99_ms),
              "p99 lateness") +
         tile(text_of(metric_named(metrics_of(counters), "bytes_per_snapshot")), "bytes a snapshot") +
         "</div>\n";
}

// The first row is the header. No cell holds a user's text.
std::string section(std::string_view title, const std::vector<std::vector<std::string>>& rows) {
  if (rows.size() < 2) return {};
  std::string html = fmt::format("<h2>{}</h2>\n<table>\n<tr><th>{}\n", title, fmt::join(rows[0], "<th>"));
  for (std::size_t i = 1; i < rows.size(); ++i)
    html += fmt::format("<tr><td>{}\n", fmt::join(rows[i], "<td>"));
  return html + "</table>\n";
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

  std::vector<std::vector<std::string>> thresholds{{"figure", "value", "threshold", ""}};
  for (const ThresholdCheck& check : report.checks) {
    thresholds.push_back({std::string(check.metric.name), text_of(check.metric), fmt::to_string(check.limit),
                          outcome(check.met(), check.met() ? "met" : "failed")});
  }
  std::vector<std::vector<std::string>> counters{{"figure", "value"}};
  for (const Metric& metric : metrics_of(report.counters)) {
    counters.push_back({std::string(metric.name), text_of(metric)});
  }
  return html + tiles(report) + plots(report.samples) + section("Thresholds", thresholds) +
         section("Stages", span_table(report)) + section("All figures", counters) + "</html>\n";
}

}  // namespace snakepit::client::load
