#include "client/load/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace snakepit::client::load {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json number_of(const Metric& metric) {
  if (!metric.value) return nullptr;
  return metric.decimals == 0 ? Json(static_cast<std::uint64_t>(*metric.value))
                              : Json(rounded(*metric.value));
}

void put_metrics(Json& object, const std::vector<Metric>& metrics) {
  for (const Metric& metric : metrics) {
    std::string path = fmt::format("/{}", metric.name);
    std::replace(path.begin(), path.end(), '.', '/');
    object[Json::json_pointer(path)] = number_of(metric);
  }
}

Json span_json(const Span& span) {
  Json json{{"kind", span.kind}, {"players", span.players}, {"seconds", rounded(span.seconds)}};
  put_metrics(json, span.metrics);
  json["tester_bottleneck"] = span.tester_bottleneck;
  if (span.passed) json["passed"] = *span.passed;
  return json;
}

std::string percentile_line(std::string_view label, const Histogram& histogram) {
  if (histogram.empty()) return fmt::format("  {:<15} not measured\n", label);
  const Percentiles percentiles = histogram.percentiles();
  return fmt::format("  {:<15} p50 {:.1f} ms, p99 {:.1f} ms, max {:.1f} ms\n", label, percentiles.p50_ms,
                     percentiles.p99_ms, percentiles.max_ms);
}

std::string figure_lines(const Counters& counters) {
  std::string text = fmt::format("  {:<15} {}", "snapshots", counters.snapshots);
  if (counters.snapshots > 0)
    text +=
        fmt::format(", of {} bytes each", text_of(metric_named(metrics_of(counters), "bytes_per_snapshot")));
  text += '\n';
  const auto count = [&](std::string_view label, std::uint64_t value, bool always) {
    if (always || value > 0) text += fmt::format("  {:<15} {}\n", label, value);
  };
  count("missed ticks", counters.missed_ticks, true);
  count("desyncs", counters.desyncs, true);
  count("disconnects", counters.disconnects, true);
  count("reconnects", counters.reconnects, counters.disconnects > 0);
  if (counters.longest_gap > Duration::zero())
    text += fmt::format("  {:<15} {:.0f} ms\n", "longest gap", 1000 * seconds_of(counters.longest_gap));
  text += percentile_line("tick lateness", counters.tick_late);
  text += percentile_line("turn latency", counters.turn_latency);
  count("turns", counters.turns, true);
  count("respawns", counters.respawns, false);
  count("joins", counters.joins, false);
  count("failed joins", counters.failed_joins, false);
  count("slow, dropped", counters.slow_reader_drops, false);
  count("script errors", counters.script_errors, false);
  return text + fmt::format("  {:<15} {:.0f}% of a core\n", "this tester", tester_cpu_percent(counters));
}

std::string table_lines(const std::vector<std::vector<std::string>>& table) {
  std::string text;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("  {:>{}}", row[i], std::max<std::size_t>(table[0][i].size(), 6));
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string text_of(const Metric& metric) {
  return metric.value ? fmt::format("{:.{}f}", *metric.value, metric.decimals) : "not measured";
}

const Metric& metric_named(const std::vector<Metric>& metrics, std::string_view name) {
  return *std::find_if(metrics.begin(), metrics.end(), [&](const Metric& m) { return m.name == name; });
}

std::string headline_of(const Report& report) {
  const std::string spectators =
      report.spectators > 0 ? fmt::format(" and {} spectators", report.spectators) : "";
  return fmt::format("{} players{} in {} rooms of {} on {}, for {:.1f} s", report.players, spectators,
                     report.mode, report.room_size, report.server, seconds_of(report.counters.elapsed));
}

std::vector<std::vector<std::string>> span_table(const Report& report) {
  std::vector<std::vector<std::string>> table{
      {"stage", "players", "seconds", "missed ticks", "disconnects", "late p99 ms", "tester CPU %"}};
  if (report.max_players) table[0].emplace_back("result");
  for (const Span& span : report.spans) {
    auto& row = table.emplace_back();
    row = {std::string(span.kind), std::to_string(span.players), fmt::format("{:.1f}", span.seconds)};
    for (const char* name : {"missed_ticks", "disconnects", "tick_late_ms.p99", "tester_cpu_percent"}) {
      const Metric& metric = metric_named(span.metrics, name);
      row.push_back(metric.value ? text_of(metric) : "-");
    }
    if (span.passed) row.emplace_back(*span.passed ? "held" : "failed");
  }
  return table;
}

std::string summary_of(const Report& report) {
  std::string text = headline_of(report) + "\n\n" + figure_lines(report.counters);
  if (report.spans.size() > 1) text += "\n" + table_lines(span_table(report));
  if (!report.checks.empty()) text += '\n';
  for (const ThresholdCheck& check : report.checks) {
    text += fmt::format("  {:<7} {} is {}; the threshold is {}\n", check.met() ? "met" : "FAILED",
                        check.metric.name, text_of(check.metric), check.limit);
  }
  if (report.max_players.value_or(0) > 0) {
    text += fmt::format("\nThe most players that met the thresholds: {}\n", *report.max_players);
  }
  return text;
}

std::string json_of(const Report& report) {
  Json json{{"server", report.server},
            {"mode", report.mode},
            {"room_size", report.room_size},
            {"players", report.players},
            {"spectators", report.spectators},
            {"seconds", rounded(seconds_of(report.counters.elapsed))},
            {"round_trip_ms", rounded(report.round_trip_ms)}};
  put_metrics(json, metrics_of(report.counters));
  json["tester_bottleneck"] = report.tester_bottleneck;
  if (report.max_players) json["max_players"] = *report.max_players;
  json["stages"] = Json::array();
  for (const Span& span : report.spans) json["stages"].push_back(span_json(span));
  json["thresholds"] = Json::array();
  for (const ThresholdCheck& check : report.checks) {
    json["thresholds"].push_back({{"name", check.metric.name},
                                  {"limit", check.limit},
                                  {"value", number_of(check.metric)},
                                  {"met", check.met()}});
  }
  json["warnings"] = report.warnings;
  if (!report.failure.empty()) json["failure"] = report.failure;
  json["passed"] = report.passed();
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace snakepit::client::load
