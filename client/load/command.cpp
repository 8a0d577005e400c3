#include "client/load/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <fstream>

#include "client/cli/room_flags.hpp"
#include "client/load/load.hpp"

namespace snakepit::client::load {
namespace {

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
  std::vector<std::string> thresholds;
  pb::RoomSettings room;
  bool ranked = false;
  bool find_max = false;
  int max_players = kMaxConnections;
  bool json = false;
  std::string html_file;
};

Scenario scenario_of(const Flags& flags) {
  Scenario scenario = flags.scenario_file.empty() ? Scenario{} : read_scenario(flags.scenario_file);
  scenario.players = flags.players.value_or(scenario.players);
  scenario.room_size = flags.room_size.value_or(scenario.room_size);
  scenario.spectators = flags.spectators.value_or(scenario.spectators);
  scenario.joins_per_second = flags.joins_per_second.value_or(scenario.joins_per_second);
  if (flags.warm_up_seconds) scenario.warm_up = duration_of(*flags.warm_up_seconds);
  if (flags.seconds) scenario.stages = {{Stage::Kind::Hold, duration_of(*flags.seconds)}};
  scenario.ranked = flags.ranked;
  scenario.room.MergeFrom(flags.room);
  scenario.room_password = flags.access.room_password;
  for (const std::string& threshold : flags.thresholds) {
    const std::size_t equals = threshold.find('=');
    double limit = 0;
    if (equals == std::string::npos || equals + 1 == threshold.size() ||
        !CLI::detail::lexical_cast(threshold.substr(equals + 1), limit)) {
      throw std::invalid_argument("--threshold takes NAME=NUMBER, such as tick_late_ms.p99=20.");
    }
    set_threshold(scenario.thresholds, threshold.substr(0, equals), limit);
  }
  if (flags.find_max && (scenario.stages.size() > 1 || scenario.stages[0].kind != Stage::Kind::Hold)) {
    throw std::invalid_argument("--find-max makes its own stages. Add --seconds for the length of a trial.");
  }
  if (flags.find_max && flags.max_players < scenario.room_size) {
    throw std::invalid_argument("--max-players must be at least --room-size.");
  }
  return scenario;
}

// Finds out before a long test that its report cannot be saved, and leaves any file as it was.
void check_writable(const std::string& file) {
  std::error_code ignored;
  const bool existed = std::filesystem::exists(file, ignored);
  if (!std::ofstream(file, std::ios::app)) {
    throw std::invalid_argument(fmt::format("cannot write {}. Give --html another path.", file));
  }
  if (!existed) std::filesystem::remove(file, ignored);
}

int run_flags(const Flags& flags) {
  Destination server = destination_of(parse_server_url(flags.address), with_environment(flags.access));
  if (server.load_token.empty()) server.load_token = secret_from_variable("SNAKEPIT_LOAD_TOKEN");
  const Scenario scenario = scenario_of(flags);
  if (!flags.html_file.empty()) check_writable(flags.html_file);

  const Report report =
      flags.find_max ? find_max(server, scenario, flags.max_players) : run_scenario(server, scenario);

  // The file comes first, because after a hangup the printing fails.
  const bool saved =
      flags.html_file.empty() || !(std::ofstream(flags.html_file) << html_of(report) << std::flush).fail();
  fmt::print("{}", flags.json ? json_of(report) : summary_of(report));
  std::fflush(stdout);
  for (const std::string& warning : report.warnings) fmt::print(stderr, "Warning: {}\n", warning);
  if (!saved) throw std::runtime_error(fmt::format("cannot write {}.", flags.html_file));
  if (!report.failure.empty()) throw std::runtime_error(report.failure);
  return report.passed() ? 0 : 1;
}

// Unlike CLI::Range, it refuses "nan".
template <typename Number>
CLI::Validator between(Number least, Number most) {
  const auto check = [=](const std::string& text) {
    Number value{};
    const bool good = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return good ? std::string() : fmt::format("it takes a number from {} to {}", least, most);
  };
  return {check, ""};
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
  command
      .add_option("--threshold", flags->thresholds,
                  "Exit with 1 above this, such as missed_ticks=0; repeatable")
      ->allow_extra_args(false)
      ->type_name("NAME=N");
  command.add_flag("--ranked", flags->ranked,
                   "Play as named bots, whose names, scores and replays the server keeps");
  auto* find =
      command.add_flag("--find-max", flags->find_max, "Search for the most players within the thresholds");
  add_number("--max-players", flags->max_players, 1, kMaxConnections, "Where the search stops")->needs(find);
  command.add_flag("--json", flags->json, "Print JSON in place of the summary");
  command.add_option("--html", flags->html_file, "Also write a report with plots")->type_name("FILE");
  add_access_flags(command, flags->access);
  add_secret_flags(command, "--load-token", "Lifts the limits for one address; or SNAKEPIT_LOAD_TOKEN",
                   flags->access.load_token);
  add_room_flags(command, flags->room);
  command.callback([flags, &status] { status = run_flags(*flags); });
}

}  // namespace snakepit::client::load
