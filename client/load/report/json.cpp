#include "client/load/report/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "common/base/text.hpp"

namespace snakepit::client::load {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxReportBytes = std::size_t{64} << 20;
constexpr int kMaxNesting = 16;

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json number_of(const Metric& metric) {
  if (!metric.value) return nullptr;
  return metric.decimals == 0 ? Json(static_cast<std::uint64_t>(*metric.value))
                              : Json(rounded(*metric.value));
}

Json::json_pointer pointer_to(std::string name) {
  std::replace(name.begin(), name.end(), '.', '/');
  return Json::json_pointer("/" + name);
}

void put_metrics(Json& object, const std::vector<Metric>& metrics) {
  for (const Metric& metric : metrics) object[pointer_to(metric.name)] = number_of(metric);
}

Json counters_json(const Counters& counters) {
  Json json;
  for (const auto& [name, member] : kDurations)
    json[name] = std::chrono::duration_cast<Micros>(counters.*member).count();
  for (const auto& [name, member] : kCounts) json[name] = counters.*member;
  for (const auto& [name, member] : kHistograms) json["histograms"][name] = (counters.*member).text();
  return json;
}

Counters counters_in(const Json& json) {
  Counters counters;
  for (const auto& [name, member] : kDurations)
    counters.*member = Micros(json.at(name).get<std::uint64_t>() % (1ULL << 48));
  for (const auto& [name, member] : kCounts) counters.*member = json.at(name);
  for (const auto& [name, member] : kHistograms)
    counters.*member = Histogram::from_text(json.at("histograms").at(name));
  return counters;
}

Json percentiles_json(const std::optional<Percentiles>& all) {
  return all ? Json{{"p50", all->p50_ms}, {"p95", all->p95_ms}, {"p99", all->p99_ms}, {"max", all->max_ms}}
             : Json();
}

std::optional<Percentiles> percentiles_in(const Json& json) {
  if (json.is_null()) return std::nullopt;
  return Percentiles{json.at("p50"), json.at("p95"), json.at("p99"), json.at("max")};
}

Json sample_json(const Sample& sample) {
  Json json{{"at_seconds", rounded(sample.at_seconds)},
            {"players", sample.players},
            {"snapshots_per_second", rounded(sample.snapshots_per_second)},
            {"missed_ticks", sample.missed_ticks},
            {"disconnects", sample.disconnects},
            {"tick_late_ms", percentiles_json(sample.tick_late)},
            {"turn_latency_ms", percentiles_json(sample.turn_latency)},
            {"tester_cpu_percent", rounded(sample.tester_cpu_percent)}};
  if (sample.server) {
    json["server"] = {{"cpu_percent", rounded(sample.server->cpu_percent)},
                      {"memory_mb", rounded(sample.server->memory_mb)},
                      {"commit_ms", rounded(sample.server->commit_ms)}};
  }
  return json;
}

Sample sample_in(const Json& json) {
  Sample sample{json.at("at_seconds"),
                json.at("players"),
                json.at("snapshots_per_second"),
                json.at("missed_ticks"),
                json.at("disconnects"),
                percentiles_in(json.at("tick_late_ms")),
                percentiles_in(json.at("turn_latency_ms")),
                std::nullopt,
                json.at("tester_cpu_percent")};
  if (const Json server = json.value("server", Json()); !server.is_null())
    sample.server = {server.at("cpu_percent"), server.at("memory_mb"), server.at("commit_ms")};
  if (sample.at_seconds <= 0) throw std::invalid_argument("a sample has no time");
  return sample;
}

Json span_json(const Span& span) {
  Json json{{"kind", span.kind},
            {"players", span.players},
            {"seconds", rounded(seconds_of(span.counters.elapsed))}};
  put_metrics(json, metrics_of(span.counters));
  json["tester_bottleneck"] = tester_is_bottleneck(span.counters);
  if (span.passed) json["passed"] = *span.passed;
  json["counters"] = counters_json(span.counters);
  return json;
}

Json check_json(const ThresholdCheck& check) {
  return {{"name", check.metric.name},
          {"limit", check.limit},
          {"lower_bound", check.bound == Bound::AtLeast},
          {"value", number_of(check.metric)},
          {"met", check.met()}};
}

Report report_in(const Json& json) {
  Report report{.server = json.at("server"),
                .server_version = json.at("server_version"),
                .tester_version = json.at("tester_version"),
                .started_unix = json.at("started_unix").get<std::uint32_t>(),
                .scenario = json.at("scenario").dump(),
                .mode = json.at("mode"),
                .room_size = json.at("room_size"),
                .players = json.at("players"),
                .spectators = json.at("spectators"),
                .shards_merged = json.value("shards_merged", 0),
                .round_trip_ms = json.at("round_trip_ms"),
                .counters = counters_in(json.at("counters")),
                .tester_bottleneck = json.at("tester_bottleneck"),
                .failure = printable(json.value("failure", ""))};
  if (json.contains("shard")) report.shard = {json.at("shard").at("index"), json.at("shard").at("count")};
  if (json.contains("max_players")) report.max_players = json.at("max_players").get<int>();
  for (const Json& word : json.at("scenario").at("thresholds"))
    set_threshold(report.thresholds, word.get<std::string>());
  for (const Json& stage : json.at("stages")) {
    report.spans.push_back({printable(stage.at("kind").get<std::string>()), stage.at("players"),
                            counters_in(stage.at("counters"))});
    if (stage.contains("passed")) report.spans.back().passed = stage.at("passed").get<bool>();
  }
  for (const Json& sample : json.at("samples")) report.samples.push_back(sample_in(sample));
  for (const Json& thread : json.at("threads"))
    report.threads.push_back({thread.at("snapshots"), thread.at("cpu_seconds")});
  for (const Json& warning : json.at("warnings"))
    report.warnings.push_back(printable(warning.get<std::string>()));
  return report;
}

// Calls `read` with the file's JSON.
void read_json_file(const std::string& file, const std::function<void(const Json&)>& read) {
  const auto refusal = [&](std::string_view why) {
    return std::invalid_argument(fmt::format("cannot use the report {}: {}.", file, why));
  };
  std::ifstream stream(file, std::ios::binary);
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(file, error);
  if (!stream) throw refusal(error ? error.message() : "it cannot be opened");
  if (!error && bytes > kMaxReportBytes) throw refusal("it is over 64 MiB");
  const auto limit_nesting = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kMaxNesting) throw std::invalid_argument("it is nested too deeply");
    return true;
  };
  try {
    read(Json::parse(stream, limit_nesting));
  } catch (const std::exception& problem) {
    throw refusal(fmt::format("it is not the --json of snakepit-bot load ({})", problem.what()));
  }
}

}  // namespace

std::string json_of(const Report& report) {
  Json json{{"date", date_of(report.started_unix)},
            {"started_unix", report.started_unix},
            {"tester_version", report.tester_version},
            {"server_version", report.server_version},
            {"server", report.server},
            {"mode", report.mode},
            {"room_size", report.room_size},
            {"players", report.players},
            {"spectators", report.spectators},
            {"seconds", rounded(seconds_of(report.counters.elapsed))},
            {"round_trip_ms", rounded(report.round_trip_ms)}};
  if (report.shard) json["shard"] = {{"index", report.shard->index}, {"count", report.shard->count}};
  if (report.shards_merged > 0) json["shards_merged"] = report.shards_merged;
  put_metrics(json, metrics_of_report(report));
  json["tester_bottleneck"] = report.tester_bottleneck;
  if (!report.baseline.empty()) put_metrics(json["baseline"], report.baseline);
  for (const char* list : {"thresholds", "regressions"}) json[list] = Json::array();
  for (const ThresholdCheck& check : report.checks) {
    if (!check.from_baseline || !check.met())
      json[check.from_baseline ? "regressions" : "thresholds"].push_back(check_json(check));
  }
  json["warnings"] = report.warnings;
  if (!report.failure.empty()) json["failure"] = report.failure;
  json["passed"] = report.passed();
  json["scenario"] = Json::parse(report.scenario);
  for (const char* list : {"threads", "stages", "samples"}) json[list] = Json::array();
  for (const ThreadLoad& thread : report.threads)
    json["threads"].push_back(
        {{"snapshots", thread.snapshots}, {"cpu_seconds", rounded(thread.cpu_seconds)}});
  for (const Span& span : report.spans) json["stages"].push_back(span_json(span));
  for (const Sample& sample : thinned(report.samples)) json["samples"].push_back(sample_json(sample));
  json["counters"] = counters_json(report.counters);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Report read_report(const std::string& file) {
  Report report;
  read_json_file(file, [&](const Json& json) { report = report_in(json); });
  return report;
}

void read_baseline(const std::string& file, Report& report) {
  const auto load_in = [](Json scenario) {
    for (const char* key : {"thresholds", "stop_early", "start_at"}) scenario.erase(key);
    return scenario;
  };
  read_json_file(file, [&](const Json& json) {
    json.at("snapshots").get<double>();
    report.baseline = metrics_of_report(report);
    for (Metric& metric : report.baseline) {
      const Json old = json.contains(pointer_to(metric.name)) ? json.at(pointer_to(metric.name)) : Json();
      metric.value = old.is_null() ? std::nullopt : std::optional(std::clamp(old.get<double>(), 0.0, 1e18));
    }
    if (json.contains("scenario") && load_in(json.at("scenario")) != load_in(Json::parse(report.scenario)))
      report.warnings.emplace_back(
          "The baseline is of another scenario, so its figures may not be comparable.");
    if (json.contains("shard") && json.at("shard").value("count", 1) > 1)
      report.warnings.emplace_back("The baseline is only one shard. Merge its test with load-report --json.");
  });
}

}  // namespace snakepit::client::load
