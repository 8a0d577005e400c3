#include "client/load/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "client/cli/room_flags.hpp"
#include "client/load/load.hpp"
#include "client/load/report/json.hpp"
#include "client/load/report/merge.hpp"
#include "client/load/report_flags.hpp"

namespace snakepit::client::load {
namespace {

constexpr int kMaxThreads = 256;
constexpr int kMaxShards = 10'000;

struct Flags {
  std::string address = to_string(Address{});
  Access access;
  std::string scenario_file;
  std::optional<int> players;
  std::optional<int> room_size;
  std::optional<int> spectators;
  std::optional<double> seconds;
  std::optional<double> warm_up_seconds;
  std::optional<double> joins_per_second;
  bool stop_early = false;
  std::string shard;
  std::string start_at;
  Target target;
  pb::RoomSettings room;
  bool ranked = false;
  bool heartbeats = false;
  bool find_max = false;
  int max_players = kMaxConnections;
  ReportFlags report;
};

// Kubernetes counts shards from 0, and people from 1. So 0/N and N/N are the same one.
Share shard_in(const std::string& text) {
  Share shard;
  std::istringstream words(text);
  if (char slash = 0; !(words >> shard.index >> slash >> shard.count) || !words.eof() || slash != '/' ||
                      shard.count < 1 || shard.count > kMaxShards || shard.index < 0 ||
                      shard.index > shard.count) {
    throw std::invalid_argument(
        fmt::format("--shard takes I/N, such as 2/3, for up to {} shards.", kMaxShards));
  }
  return shard;
}

std::int64_t start_time_in(const std::string& text) {
  double seconds = 0;
  std::tm parts{};
  if (const char* end = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts);
      end != nullptr && *end == '\0') {
    const long offset = parts.tm_gmtoff;
    seconds = static_cast<double>(timegm(&parts) - offset);
  } else if (!CLI::detail::lexical_cast(text, seconds)) {
    throw std::invalid_argument(
        "--start-at takes a time with its zone, such as 2030-01-31T09:00:00Z, or Unix seconds.");
  }
  if (const double ahead = seconds - static_cast<double>(std::time(nullptr));
      !(ahead >= 0 && ahead <= kMostSeconds))
    throw std::invalid_argument(
        fmt::format("--start-at must be in the coming week. It is now {}.", date_of(std::time(nullptr))));
  return static_cast<std::int64_t>(std::ceil(seconds));
}

Scenario scenario_of(const Flags& flags) {
  Scenario scenario = flags.scenario_file.empty() ? Scenario{} : read_scenario(flags.scenario_file);
  scenario.players = flags.players.value_or(scenario.players);
  scenario.room_size = flags.room_size.value_or(scenario.room_size);
  scenario.spectators = flags.spectators.value_or(scenario.spectators);
  scenario.joins_per_second = flags.joins_per_second.value_or(scenario.joins_per_second);
  if (flags.warm_up_seconds) scenario.warm_up = duration_of(*flags.warm_up_seconds);
  if (flags.seconds) scenario.stages = {{Stage::Kind::Hold, duration_of(*flags.seconds)}};
  scenario.ranked = flags.ranked;
  scenario.heartbeats = scenario.heartbeats || flags.heartbeats;
  scenario.room.MergeFrom(flags.room);
  scenario.room_password = flags.access.room_password;
  for (const std::string& threshold : flags.report.thresholds) set_threshold(scenario.thresholds, threshold);
  scenario.stop_early = scenario.stop_early || flags.stop_early;
  if (!flags.start_at.empty()) scenario.start_at = start_time_in(flags.start_at);
  if (flags.find_max && (scenario.stages.size() > 1 || scenario.stages[0].kind != Stage::Kind::Hold)) {
    throw std::invalid_argument("--find-max makes its own stages. Add --seconds for the length of a trial.");
  }
  if (flags.find_max && flags.max_players < scenario.room_size) {
    throw std::invalid_argument("--max-players must be at least --room-size.");
  }
  return scenario;
}

int run_flags(const Flags& flags) {
  Target target = flags.target;
  target.server = destination_of(parse_server_url(flags.address), with_environment(flags.access));
  if (target.server.load_token.empty())
    target.server.load_token = secret_from_variable("SNAKEPIT_LOAD_TOKEN");
  const Scenario scenario = scenario_of(flags);
  const std::optional<Share> shard =
      flags.shard.empty() ? std::nullopt : std::optional(shard_in(flags.shard));
  flags.report.check_files();
  return flags.report.finish(flags.find_max ? find_max(target, scenario, flags.max_players)
                                            : run_scenario(target, scenario, shard));
}

void add_report_command(CLI::App& app, int& status) {
  struct MergeFlags {
    std::vector<std::string> files;
    ReportFlags report;
  };
  const auto flags = std::make_shared<MergeFlags>();
  CLI::App& command =
      *app.add_subcommand("load-report", "Merge the --json reports of a load test's shards, and judge them");
  command.add_option("reports", flags->files, "One for each shard, or one whole report")
      ->required()
      ->type_name("FILE");
  flags->report.add_to(command);
  command.callback([flags, &status] {
    flags->report.check_files();
    std::vector<ReportFile> files;
    for (const std::string& name : flags->files) files.push_back({name, read_report(name)});
    Report report = merge_shards(files);
    for (const std::string& threshold : flags->report.thresholds) set_threshold(report.thresholds, threshold);
    report.checks = judge(metrics_of(report.counters), report.thresholds);
    status = flags->report.finish(std::move(report));
  });
}

}  // namespace

void add_command(CLI::App& app, int& status) {
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("load", "Load a server with real connections and measure it");
  const auto add_number = [&](const char* flag, auto& value, auto least, auto most, const char* help) {
    return command.add_option(flag, value, help)->check(between(least, most))->type_name("N");
  };
  command.add_option("address", flags->address, "The server; 127.0.0.1:7777 by default")
      ->type_name("HOST:PORT|ws://...|wss://...");
  add_number("--players", flags->players, 0, kMaxConnections, "100 by default");
  add_number("--room-size", flags->room_size, 1, kMaxSeats, "Players in each room; 8 by default");
  add_number("--spectators", flags->spectators, 0, kMaxConnections, "Spread evenly over the rooms");
  add_number("--seconds", flags->seconds, kLeastSeconds, kMostSeconds,
             "From when all have joined; 10 by default")
      ->type_name("T");
  add_number("--warm-up-seconds", flags->warm_up_seconds, 0.0, kMostSeconds,
             "Play this long first, uncounted")
      ->type_name("T");
  add_number("--joins-per-second", flags->joins_per_second, 1.0, 1.0 * kMaxConnections, "2000 by default");
  command.add_option("--scenario", flags->scenario_file, "A TOML scenario, which flags override")
      ->type_name("FILE");
  flags->report.add_to(command);
  command.add_flag("--stop-early", flags->stop_early,
                   "End the test as soon as a figure is over its threshold");
  command.add_flag("--ranked", flags->ranked,
                   "Play as named bots, whose names, scores and replays the server keeps");
  command.add_flag("--heartbeats", flags->heartbeats, "Answer snapshots as people's clients do");
  auto* find =
      command.add_flag("--find-max", flags->find_max, "Search for the most players within the thresholds");
  add_number("--max-players", flags->max_players, 1, kMaxConnections, "Where the search stops")->needs(find);
  add_number("--threads", flags->target.threads, 1, kMaxThreads, "1 by default");
  command.add_option("--source", flags->target.source_ips, "A local address to connect from; repeatable")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("IP");
  command.add_option("--shard", flags->shard, "Run this share of the test, for load-report to merge")
      ->excludes(find, command.get_option("--baseline"))
      ->type_name("I/N");
  command.add_option("--start-at", flags->start_at, "Join now, and begin to measure then")
      ->excludes(find)
      ->type_name("TIME");
  command
      .add_option("--http", flags->target.http_addresses,
                  "The server's --http, to plot its load; repeatable for a cluster")
      ->allow_extra_args(false)
      ->type_name("HOST:PORT");
  add_access_flags(command, flags->access);
  add_secret_flags(command, "--load-token", "Lifts the limits for one address; or SNAKEPIT_LOAD_TOKEN",
                   flags->access.load_token);
  add_room_flags(command, flags->room);
  command.callback([flags, &status] { status = run_flags(*flags); });
  add_report_command(app, status);
}

}  // namespace snakepit::client::load
