#include "client/load/report/merge.hpp"

#include <fmt/format.h>

#include <span>
#include <stdexcept>

namespace snakepit::client::load {
namespace {

template <typename... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> format, Values&&... values) {
  throw std::invalid_argument(fmt::format(format, std::forward<Values>(values)...));
}

// The shards of one scenario can still be from different runs of it.
bool overlap(const Report& a, const Report& b) {
  const auto ends = [](const Report& one) {
    return static_cast<double>(one.started_unix + 1) + seconds_of(one.counters.elapsed);
  };
  return static_cast<double>(std::max(a.started_unix, b.started_unix)) <= std::min(ends(a), ends(b));
}

void check_shards(const std::vector<ReportFile>& files) {
  const auto& [first_name, first] = files.front();
  std::map<int, const std::string*> seen;
  for (const auto& [name, report] : files) {
    if (!report.shard || report.shard->count < 1) refuse("{} is not a shard: its test had no --shard.", name);
    const auto [index, count] = *report.shard;
    const char* differs = count != first.shard->count                     ? "number of shards"
                          : report.scenario != first.scenario             ? "scenario or --start-at"
                          : report.tester_version != first.tester_version ? "version of the tester"
                                                                          : nullptr;
    if (differs != nullptr)
      refuse("{} is not a shard of the same test as {}: it has another {}.", name, first_name, differs);
    if (index < 0 || index > count) refuse("{} has a shard's number that cannot be.", name);
    if (const auto [known, fresh] = seen.try_emplace(index % count, &name); !fresh)
      refuse("{} and {} are both shard {} of {}.", *known->second, name, index, count);
  }
  const int count = first.shard->count;
  for (int index = 0; index < count; ++index) {
    if (seen.contains(index)) continue;
    index == 0 ? refuse("shard {0}/{0}, also written 0/{0}, is missing.", count)
               : refuse("shard {}/{} is missing.", index, count);
  }
}

void add_sample(Sample& sum, const Sample& other) {
  const Sample before = sum;
  keep_worst(sum, other);
  const auto add = [&](auto... members) { ((sum.*members = before.*members + other.*members), ...); };
  add(&Sample::players, &Sample::snapshots_per_second, &Sample::missed_ticks, &Sample::disconnects,
      &Sample::tester_cpu_percent);
}

void add_shard(Report& sum, const Report& shard) {
  sum.started_unix = std::min(sum.started_unix, shard.started_unix);
  sum.players += shard.players;
  sum.spectators += shard.spectators;
  sum.round_trip_ms = std::min(sum.round_trip_ms, shard.round_trip_ms);
  sum.counters.add_concurrent(shard.counters);
  sum.tester_bottleneck |= shard.tester_bottleneck;
  sum.threads.insert(sum.threads.end(), shard.threads.begin(), shard.threads.end());
  // One that stopped early has fewer.
  sum.spans.resize(std::max(sum.spans.size(), shard.spans.size()));
  for (std::size_t index = 0; index < shard.spans.size(); ++index) {
    sum.spans[index].kind = shard.spans[index].kind;
    sum.spans[index].players += shard.spans[index].players;
    sum.spans[index].counters.add_concurrent(shard.spans[index].counters);
  }
  sum.samples.resize(std::max(sum.samples.size(), shard.samples.size()));
  for (std::size_t index = 0; index < shard.samples.size(); ++index)
    add_sample(sum.samples[index], shard.samples[index]);
  for (const std::string& warning : shard.warnings) {
    if (std::find(sum.warnings.begin(), sum.warnings.end(), warning) == sum.warnings.end())
      sum.warnings.push_back(warning);
  }
  if (sum.failure.empty()) sum.failure = shard.failure;
}

}  // namespace

Report merge_shards(const std::vector<ReportFile>& files) {
  if (files.size() == 1 && !files.front().report.shard) return files.front().report;
  check_shards(files);
  Report sum = files.front().report;
  for (const auto& [name, shard] : std::span(files).subspan(1)) {
    add_shard(sum, shard);
    if (!overlap(files.front().report, shard)) {
      sum.warnings.push_back(
          fmt::format("{} did not run at the same time as {}, so the server never had the whole load. "
                      "Line them up with --start-at.",
                      name, files.front().name));
    }
  }
  sum.shard.reset();
  sum.shards_merged = static_cast<int>(files.size());
  return sum;
}

}  // namespace snakepit::client::load
