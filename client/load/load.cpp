#include "client/load/load.hpp"

#include <sys/resource.h>

#include "client/load/capacity_search.hpp"
#include "client/load/runner.hpp"

namespace snakepit::client::load {
namespace {

constexpr int kSpareDescriptors = 32;
// For the backlog of a failed trial to clear, and the seats of those who left to be free.
constexpr Duration kSettleTime = Seconds(1);

// Raises the limit on open files as far as it goes, and returns how many players that leaves room for.
int room_for_players(const Scenario& scenario, int needed) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  const int others = scenario.spectators + scenario.slow_readers + kSpareDescriptors;
  const int room = static_cast<int>(std::min<rlim_t>(limit.rlim_cur, INT32_MAX)) - others;
  if (room < needed) {
    throw std::invalid_argument(fmt::format(
        "this test needs {} file descriptors and may open {}. Raise ulimit -n, or ask for fewer players.",
        needed + others, limit.rlim_cur));
  }
  return room;
}

void warm_up(Runner& runner, int players, Duration length) {
  Report unwanted;
  if (length > Duration::zero()) runner.play({Stage::Kind::Hold, length}, players, unwanted);
}

Report report_for(const Destination& server, const Scenario& scenario) {
  return {.server = to_string(server),
          .mode = room_settings(scenario).mode(),
          .room_size = scenario.room_size,
          .spectators = scenario.spectators};
}

void conclude(Report& report, const Runner& runner, const Thresholds& thresholds) {
  report.round_trip_ms = 1000 * seconds_of(runner.round_trip());
  report.checks = judge(report.counters, thresholds);
  if (!runner.failure().empty()) report.failure = runner.failure();
  if (report.tester_bottleneck) {
    report.warnings.emplace_back(
        "The tester was itself a bottleneck, so the server may be better than these figures. "
        "Give it a core of its own, or share the players among several testers.");
  }
  const TestContext& context = runner.context();
  if (!context.last_problem.empty() && report.failure.find(context.last_problem) == std::string::npos) {
    report.warnings.push_back("The last connection to fail said: " + context.last_problem);
  }
  if (!context.script_error.empty()) {
    report.warnings.push_back("A script failed, and wander took over: " + context.script_error);
  }
}

}  // namespace

Report run_scenario(const Destination& server, const Scenario& scenario) {
  room_for_players(scenario, most_players(scenario));
  ProgressLine progress;
  Runner runner(server, scenario, progress);
  if (const auto problem = runner.connect_players(scenario.players)) throw std::runtime_error(*problem);
  warm_up(runner, scenario.players, scenario.warm_up);
  progress.say(fmt::format("All have joined. Measuring for {:g} s.", seconds_of(length_of(scenario))));

  Report report = report_for(server, scenario);
  int players = scenario.players;
  for (const Stage& stage : scenario.stages) {
    if (!runner.failure().empty()) break;
    report.counters += runner.play(stage, players, report);
    players = players_after(stage, players);
    report.players = std::max(report.players, report.spans.back().players);
    report.tester_bottleneck |= report.spans.back().tester_bottleneck;
  }
  report.failure = runner.end_measurement(report.counters, report);
  conclude(report, runner, scenario.thresholds);
  return report;
}

Report find_max(const Destination& server, const Scenario& scenario, int most_players) {
  const int room = room_for_players(scenario, scenario.room_size);
  const Thresholds thresholds =
      !scenario.thresholds.empty()
          ? scenario.thresholds
          : Thresholds{{"missed_ticks", 0}, {"desyncs", 0}, {"disconnects", 0}, {"tick_late_ms.p99", 20}};
  ProgressLine progress;
  Runner runner(server, scenario, progress);
  Report report = report_for(server, scenario);
  CapacitySearch search(scenario.players, scenario.room_size, std::min(room, most_players));
  while (const std::optional<int> players = search.next()) {
    Report trial;
    if (const auto problem = runner.connect_players(*players)) {
      trial.failure = *problem;
      report.spans.push_back({.players = *players, .metrics = metrics_of({})});
    } else {
      warm_up(runner, *players, std::max(kSettleTime, scenario.warm_up));
      trial.counters = runner.play({Stage::Kind::Hold, length_of(scenario)}, *players, report);
      trial.failure = runner.end_measurement(trial.counters, report);
      trial.checks = judge(trial.counters, thresholds);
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
    if (!held) report.tester_bottleneck = report.spans.back().tester_bottleneck;
  }
  report.max_players = search.best();
  if (search.best() == 0 && runner.failure().empty())
    report.failure = "Not even one room met the thresholds.";
  conclude(report, runner, thresholds);
  if (!search.found_limit() && runner.failure().empty()) {
    report.warnings.emplace_back(room < most_players
                                     ? "The tester ran out of file descriptors first. Raise ulimit -n."
                                     : "The server held --max-players, and may hold more.");
  }
  return report;
}

}  // namespace snakepit::client::load
