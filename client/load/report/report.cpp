#include "client/load/report/report.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "common/base/text.hpp"

namespace snakepit::client::load {
namespace {

constexpr std::size_t kMaxSamples = 600;

template <typename Figures, typename... Members>
void keep_largest(std::optional<Figures>& kept, const std::optional<Figures>& other, Members... members) {
  if (!kept) kept = other;
  if (other) (((*kept).*members = std::max((*kept).*members, (*other).*members)), ...);
}

}  // namespace

std::vector<Metric> metrics_of_report(const Report& report) {
  std::vector<Metric> metrics = metrics_of(report.counters);
  ServerLoad all;
  int measured = 0;
  for (const Sample& sample : report.samples) {
    if (!sample.server) continue;
    ++measured;
    all = {all.cpu_percent + sample.server->cpu_percent, std::max(all.memory_mb, sample.server->memory_mb),
           all.commit_ms + sample.server->commit_ms};
  }
  if (measured > 0) {
    metrics.insert(metrics.end(), {{"server_cpu_percent", all.cpu_percent / measured, 1},
                                   {"server_memory_mb", all.memory_mb, 1},
                                   {"server_commit_ms", all.commit_ms / measured, 3}});
  }
  if (report.max_players) metrics.push_back({"max_players", *report.max_players});
  return metrics;
}

void keep_worst(Sample& sample, const Sample& other) {
  const auto keep = [&](auto... members) {
    ((sample.*members = std::max(sample.*members, other.*members)), ...);
  };
  keep(&Sample::at_seconds, &Sample::players, &Sample::snapshots_per_second, &Sample::missed_ticks,
       &Sample::disconnects, &Sample::tester_cpu_percent);
  for (const auto times : {&Sample::tick_late, &Sample::turn_latency}) {
    keep_largest(sample.*times, other.*times, &Percentiles::p50_ms, &Percentiles::p95_ms,
                 &Percentiles::p99_ms, &Percentiles::max_ms);
  }
  keep_largest(sample.server, other.server, &ServerLoad::cpu_percent, &ServerLoad::memory_mb,
               &ServerLoad::commit_ms);
}

std::vector<Sample> thinned(const std::vector<Sample>& samples) {
  const std::size_t stride = (samples.size() + kMaxSamples - 1) / kMaxSamples;
  std::vector<Sample> fewer;
  for (std::size_t index = 0; index < samples.size(); ++index)
    keep_worst(index % stride == 0 ? fewer.emplace_back() : fewer.back(), samples[index]);
  return fewer;
}

std::string headline_of(const Report& report) {
  const std::string spectators =
      report.spectators > 0 ? fmt::format(" and {} spectators", report.spectators) : "";
  const std::string shards =
      report.shards_merged > 0 ? fmt::format(", from {} shards", report.shards_merged) : "";
  return printable(fmt::format("{} players{} in {} rooms of {} on {}, for {:.1f} s{}", report.players,
                               spectators, report.mode, report.room_size, report.server,
                               seconds_of(report.counters.elapsed), shards));
}

std::string date_of(std::int64_t unix_seconds) { return fmt::format("{:%FT%TZ}", fmt::gmtime(unix_seconds)); }

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : printable(text))
    safe += c == '&'   ? "&amp;"
            : c == '<' ? "&lt;"
            : c == '>' ? "&gt;"
            : c == '"' ? "&quot;"
                       : std::string(1, c);
  return safe;
}

Table span_table(const Report& report) {
  Table table{{"stage", "players", "seconds", "missed ticks", "disconnects", "late p99 ms", "tester CPU %"}};
  if (report.max_players) table[0].emplace_back("result");
  for (const Span& span : report.spans) {
    auto& row = table.emplace_back();
    row = {span.kind, std::to_string(span.players), fmt::format("{:.1f}", seconds_of(span.counters.elapsed))};
    const std::vector<Metric> metrics = metrics_of(span.counters);
    for (const char* name : {"missed_ticks", "disconnects", "tick_late_ms.p99", "tester_cpu_percent"}) {
      const Metric metric = metric_named(metrics, name);
      row.push_back(metric.value ? text_of(metric) : "-");
    }
    if (span.passed && report.max_players) row.emplace_back(*span.passed ? "held" : "failed");
  }
  return table;
}

Table figure_table(const Report& report) {
  Table table{{"figure", "value"}};
  if (!report.baseline.empty()) table[0].insert(table[0].end(), {"baseline", "change"});
  for (const Metric& metric : metrics_of_report(report)) {
    auto& row = table.emplace_back(std::vector{metric.name, text_of(metric)});
    if (report.baseline.empty()) continue;
    const std::optional<double> old = metric_named(report.baseline, metric.name).value;
    row.push_back(text_of(Metric{metric.name, old, metric.decimals}));
    row.push_back(
        metric.value && old.value_or(0) > 0 ? fmt::format("{:+.0f}%", 100 * (*metric.value / *old - 1)) : "");
  }
  return table;
}

}  // namespace snakepit::client::load
