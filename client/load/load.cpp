#include "client/load/load.hpp"

#include <sys/resource.h>

#include "client/load/capacity_search.hpp"
#include "client/load/runner.hpp"

namespace snakepit::client::load {
namespace {

constexpr int kSpareDescriptors = 32;
constexpr int kDescriptorsOfAThread = 8;
// For the backlog of a failed trial to clear, and the seats of those who left to be free.
constexpr Duration kSettleTime = Seconds(1);

// Raises the limit on open files as far as it goes, and returns how many players that leaves room for.
int room_for_players(const Target& target, const Scenario& scenario, int needed) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  const int others = scenario.spectators + scenario.slow_readers + kSpareDescriptors +
                     kDescriptorsOfAThread * target.threads;
  const int room = static_cast<int>(std::min<rlim_t>(limit.rlim_cur, INT32_MAX)) - others;
  if (room < needed) {
    throw std::invalid_argument(fmt::format(
        "this test needs {} file descriptors and may open {}. Raise ulimit -n, or ask for fewer players.",
        needed + others, limit.rlim_cur));
  }
  return room;
}

Report report_for(const Target& target, const Scenario& scenario) {
  return {.server = to_string(target.server),
          .started_unix = std::time(nullptr),
          .scenario = scenario_json(scenario),
          .mode = room_settings(scenario).mode(),
          .room_size = scenario.room_size,
          .spectators = scenario.spectators,
          .thresholds = scenario.thresholds};
}

Duration time_until(std::int64_t unix_seconds) {
  return std::chrono::system_clock::from_time_t(unix_seconds) - std::chrono::system_clock::now();
}

void conclude(Report& report, Runner& runner) {
  const LoadStatus status = runner.status();
  report.server_version = status.server_version;
  report.round_trip_ms = 1000 * seconds_of(status.round_trip);
  if (!report.shard) report.checks = judge(metrics_of(report.counters), report.thresholds);
  if (!runner.failure().empty()) report.failure = runner.failure();
  if (report.tester_bottleneck) {
    report.warnings.emplace_back(
        "The tester was itself a bottleneck, so the server may be better than these figures. "
        "Give it cores of its own and more --threads, or more machines with --shard.");
  }
  if (!status.last_problem.empty() && report.failure.find(status.last_problem) == std::string::npos)
    report.warnings.push_back("The last connection to fail said: " + status.last_problem);
  if (!status.script_error.empty())
    report.warnings.push_back("A script failed, and wander took over: " + status.script_error);
}

}  // namespace

Report run_scenario(const Target& target, const Scenario& whole, std::optional<Share> shard) {
  const Scenario scenario = shard ? shard_of(whole, *shard) : whole;
  room_for_players(target, scenario, most_players(scenario));
  ProgressLine progress;
  Runner runner(target, scenario, progress);
  if (const auto problem = runner.connect_players(scenario.players)) throw std::runtime_error(*problem);
  const Duration spare = scenario.start_at == 0 ? scenario.warm_up : time_until(scenario.start_at);
  runner.warm_up(std::max(spare, scenario.warm_up));
  progress.say(fmt::format("All have joined. Measuring for {:g} s.", seconds_of(length_of(scenario))));

  Report report = report_for(target, whole);
  report.shard = shard;
  report.spectators = scenario.spectators;
  if (const double late = seconds_of(scenario.warm_up - spare); late > 0.1)
    report.warnings.push_back(fmt::format("Joining and warming up ended {:.1f} s after --start-at.", late));
  int players = scenario.players;
  for (const Stage& stage : scenario.stages) {
    if (!runner.failure().empty()) break;
    runner.play(stage, players, report, report.counters,
                scenario.stop_early ? scenario.thresholds : Thresholds{});
    players = players_after(stage, players);
    report.players = std::max(report.players, report.spans.back().players);
    report.tester_bottleneck |= tester_is_bottleneck(report.spans.back().counters);
  }
  report.failure = runner.end_measurement(report.counters, report);
  conclude(report, runner);
  return report;
}

Report find_max(const Target& target, Scenario scenario, int most_players) {
  const int room = room_for_players(target, scenario, scenario.room_size);
  if (scenario.thresholds.empty()) {
    for (const char* usual : {"missed_ticks=0", "desyncs=0", "disconnects=0", "tick_late_ms.p99=20"})
      set_threshold(scenario.thresholds, usual);
  }
  ProgressLine progress;
  Runner runner(target, scenario, progress);
  Report report = report_for(target, scenario);
  CapacitySearch search(scenario.players, scenario.room_size, std::min(room, most_players));
  while (const std::optional<int> players = search.next()) {
    Report trial;
    if (const auto problem = runner.connect_players(*players)) {
      trial.failure = *problem;
      report.spans.push_back({.players = *players});
    } else {
      runner.warm_up(std::max(kSettleTime, scenario.warm_up));
      runner.play({Stage::Kind::Hold, length_of(scenario)}, *players, report, trial.counters, {});
      trial.failure = runner.end_measurement(trial.counters, report);
      trial.checks = judge(metrics_of(trial.counters), scenario.thresholds);
    }
    const bool held = trial.passed() && runner.failure().empty();
    report.spans.back().kind = "trial";
    report.spans.back().passed = held;
    if (!runner.failure().empty()) break;
    progress.say(fmt::format("{} players: {}", *players,
                             held                    ? "held"
                             : trial.failure.empty() ? "failed"
                                                     : trial.failure));
    search.record(held);
    if (held || search.best() == 0) {
      report.players = *players;
      report.counters = trial.counters;
    }
    // Report the bottleneck of the smallest failed trial, which is the latest.
    if (!held) report.tester_bottleneck = tester_is_bottleneck(report.spans.back().counters);
  }
  report.max_players = search.best();
  if (search.best() == 0 && runner.failure().empty())
    report.failure = "Not even one room met the thresholds.";
  conclude(report, runner);
  if (!search.found_limit() && runner.failure().empty()) {
    report.warnings.emplace_back(room < most_players
                                     ? "The tester ran out of file descriptors first. Raise ulimit -n."
                                     : "The server held --max-players, and may hold more.");
  }
  return report;
}

}  // namespace snakepit::client::load
