// A report as text for a terminal.
#include <fmt/format.h>

#include "client/load/report/report.hpp"

namespace snakepit::client::load {
namespace {

std::string percentile_line(std::string_view label, const Histogram& histogram) {
  const std::optional<Percentiles> all = histogram.percentiles();
  if (!all) return fmt::format("  {:<15} not measured\n", label);
  return fmt::format("  {:<15} p50 {:.1f} ms, p95 {:.1f} ms, p99 {:.1f} ms, max {:.1f} ms\n", label,
                     all->p50_ms, all->p95_ms, all->p99_ms, all->max_ms);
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
  text += percentile_line("connect", counters.connect);
  text += percentile_line("handshake", counters.handshake);
  text += percentile_line("join", counters.join);
  count("turns", counters.turns, true);
  count("respawns", counters.respawns, false);
  count("joins", counters.joins, false);
  count("failed joins", counters.failed_joins, false);
  count("slow, dropped", counters.slow_reader_drops, false);
  count("script errors", counters.script_errors, false);
  return text + fmt::format("  {:<15} {:.0f}% of a core\n", "this tester", tester_cpu_percent(counters));
}

std::string server_line(const std::vector<Metric>& metrics) {
  const auto figure = [&](std::string_view name) { return text_of(metric_named(metrics, name)); };
  if (!metric_named(metrics, "server_cpu_percent").value) return {};
  return fmt::format("  {:<15} {}% of a core, {} MB, {} ms a commit\n", "server",
                     figure("server_cpu_percent"), figure("server_memory_mb"), figure("server_commit_ms"));
}

std::string table_lines(const Table& table) {
  std::vector<std::size_t> widths(table[0].size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    text += fmt::format("  {:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string summary_of(const Report& report) {
  std::string text = headline_of(report) + "\n\n";
  text += report.baseline.empty() ? figure_lines(report.counters) + server_line(metrics_of_report(report))
                                  : table_lines(figure_table(report));
  if (report.spans.size() > 1) text += "\n" + table_lines(span_table(report));
  std::string verdicts;
  for (const ThresholdCheck& check : report.checks) {
    if (!check.from_baseline || !check.met())
      verdicts += fmt::format("  {:<7} {}\n", check.met() ? "met" : "FAILED", text_of(check));
  }
  if (!verdicts.empty()) text += "\n" + verdicts;
  if (report.shard)
    text += "\nThis is one shard. Merge the shards' --json with load-report, which judges the thresholds.\n";
  if (report.max_players.value_or(0) > 0)
    text += fmt::format("\nThe most players that met the thresholds: {}\n", *report.max_players);
  return text;
}

}  // namespace snakepit::client::load
