#include "client/bot/load/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace snakepit::client::bot::load {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json number_of(const Measure& measure) {
  return measure.decimals == 0 ? Json(static_cast<std::uint64_t>(measure.value))
                               : Json(rounded(measure.value));
}

void put_measures(Json& object, const std::vector<Measure>& measures) {
  for (const Measure& measure : measures) {
    std::string path = fmt::format("/{}", measure.name);
    std::replace(path.begin(), path.end(), '.', '/');
    object[Json::json_pointer(path)] = number_of(measure);
  }
}

Json span_json(const Span& span) {
  Json json{{"kind", span.kind}, {"players", span.players}, {"seconds", rounded(span.seconds)}};
  put_measures(json, span.measures);
  json["tester_bottleneck"] = span.tester_bottleneck;
  if (span.passed) json["passed"] = *span.passed;
  return json;
}

std::string spread_line(std::string_view label, const Spread& spread) {
  return fmt::format("  {:<15} p50 {:.1f} ms, p99 {:.1f} ms, max {:.1f} ms\n", label, spread.p50_ms,
                     spread.p99_ms, spread.max_ms);
}

std::string figure_lines(const Figures& figures) {
  std::string text = fmt::format("  {:<15} {}, of {} bytes each\n", "snapshots", figures.snapshots,
                                 text_of(measure_named(measures_of(figures), "bytes_per_snapshot")));
  const auto count = [&](std::string_view label, std::uint64_t value, bool always) {
    if (always || value > 0) text += fmt::format("  {:<15} {}\n", label, value);
  };
  count("missed ticks", figures.missed_ticks, true);
  count("desyncs", figures.desyncs, true);
  count("disconnects", figures.disconnects, true);
  count("reconnects", figures.reconnects, figures.disconnects > 0);
  text += fmt::format("  {:<15} {:.0f} ms\n", "longest gap", 1000 * seconds_of(figures.longest_gap));
  text += spread_line("tick lateness", figures.tick_late.spread());
  text += spread_line("turn latency", figures.turn_latency.spread());
  count("turns", figures.turns, true);
  count("respawns", figures.respawns, false);
  count("joins", figures.joins, false);
  count("failed joins", figures.failed_joins, false);
  count("slow, dropped", figures.slow_reader_drops, false);
  count("script errors", figures.script_errors, false);
  return text + fmt::format("  {:<15} {:.0f}% of a core\n", "this tester", tester_cpu_percent(figures));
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

std::string text_of(const Measure& measure) {
  return fmt::format("{:.{}f}", measure.value, measure.decimals);
}

const Measure& measure_named(const std::vector<Measure>& measures, std::string_view name) {
  return *std::find_if(measures.begin(), measures.end(), [&](const Measure& m) { return m.name == name; });
}

std::string headline_of(const Report& report) {
  const std::string spectators =
      report.spectators > 0 ? fmt::format(" and {} spectators", report.spectators) : "";
  return fmt::format("{} players{} in {} rooms of {} on {}, for {:.1f} s", report.players, spectators,
                     report.mode, report.room_size, report.server, seconds_of(report.figures.elapsed));
}

std::vector<std::vector<std::string>> span_table(const Report& report) {
  std::vector<std::vector<std::string>> table{
      {"stage", "players", "seconds", "missed ticks", "disconnects", "late p99 ms", "tester CPU %"}};
  if (report.max_players) table[0].emplace_back("result");
  for (const Span& span : report.spans) {
    auto& row = table.emplace_back();
    row = {std::string(span.kind), std::to_string(span.players), fmt::format("{:.1f}", span.seconds)};
    for (const char* name : {"missed_ticks", "disconnects", "tick_late_ms.p99", "tester_cpu_percent"}) {
      row.push_back(text_of(measure_named(span.measures, name)));
    }
    if (span.passed) row.emplace_back(*span.passed ? "held" : "failed");
  }
  return table;
}

std::string summary_of(const Report& report) {
  std::string text = headline_of(report) + "\n\n" + figure_lines(report.figures);
  if (report.spans.size() > 1) text += "\n" + table_lines(span_table(report));
  if (!report.verdicts.empty()) text += '\n';
  for (const Verdict& verdict : report.verdicts) {
    text += fmt::format("  {:<7} {} is {}; the threshold is {}\n", verdict.met() ? "met" : "FAILED",
                        verdict.measure.name, text_of(verdict.measure), verdict.limit);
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
            {"seconds", rounded(seconds_of(report.figures.elapsed))},
            {"round_trip_ms", rounded(report.round_trip_ms)}};
  put_measures(json, measures_of(report.figures));
  json["tester_bottleneck"] = report.tester_bottleneck;
  if (report.max_players) json["max_players"] = *report.max_players;
  json["stages"] = Json::array();
  for (const Span& span : report.spans) json["stages"].push_back(span_json(span));
  json["thresholds"] = Json::array();
  for (const Verdict& verdict : report.verdicts) {
    json["thresholds"].push_back({{"name", verdict.measure.name},
                                  {"limit", verdict.limit},
                                  {"value", number_of(verdict.measure)},
                                  {"met", verdict.met()}});
  }
  json["warnings"] = report.warnings;
  if (!report.failure.empty()) json["failure"] = report.failure;
  json["passed"] = report.passed();
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace snakepit::client::bot::load
