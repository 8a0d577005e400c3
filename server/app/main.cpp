// snakepit-server: the command line.
#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/worker/worker_main.hpp"
#include "server/app/serve.hpp"
#include "server/config/map_files.hpp"
#include "server/config/table.hpp"
#include "server/http/link_socket.hpp"
#include "server/http/probe.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/tools/commands.hpp"
#include "server/tools/dated_backups.hpp"

namespace snakepit::server {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

struct Flags {
  NamedTexts settings;
  bool check_config = false;

  std::string file;
  std::string mode = "classic";
  std::string map;
  std::string strategy = "survivor";
  std::uint64_t seed = 1;
  int snakes = 4;
  int ticks = 1000;
  int width = 0;
  int height = 0;
  bool royale = false;
  bool generate = false;
  bool json = false;
  bool ready = false;
  int keep = 0;
};

void add_setting_flags(CLI::App& app, Flags& flags, Purpose purpose) {
  const auto add_option = [&](const std::string& name, const std::string& help) {
    const auto keep = [&flags, name](const std::string& text) { flags.settings[name] = text; };
    return app.add_option_function<std::string>("--" + name, keep, help);
  };
  add_option("config", "A TOML file of settings and standing rooms")->type_name("FILE");
  Config defaults;
  for (const Setting& setting : settings_of(defaults)) {
    if (!needed_for(purpose, setting)) continue;
    const auto keep = [&flags, name = setting.name](std::int64_t count) {
      flags.settings[name] = count > 0 ? "true" : "false";
    };
    CLI::Option* option = setting.kind == Setting::Kind::Switch
                              ? app.add_flag_function("--" + setting.name, keep, setting.help)
                              : add_option(setting.name, setting.help);
    option->type_name(setting.placeholder)->default_str(setting.fallback)->group(setting.group);
  }
}

// NameRegistry only the flag, since what follows it may be a secret.
std::string advice_for_strays(const CLI::App& app) {
  const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  std::vector<std::string> strays = app.remaining(true);
  std::erase(strays, "--");
  const std::string stray = strays.empty() ? "--" : strays.front();
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  for (const CLI::App* other : command.get_subcommands({})) names.push_back(other->get_name());
  const std::string word = stray.substr(0, stray.find_first_of("=:"));
  const Spelling spelling = nearest(word, names);
  return in_quotes(word) + " was not expected." +
         (spelling.close ? " Did you mean " + spelling.word + "?" : "");
}

Config config_for(Purpose purpose, const Flags& flags) {
  return load_config({flags.settings, snakepit_variables()}, purpose);
}

// The store that an offline command means. --data alone on its command line means that folder.
Config chosen_store(const Flags& flags) {
  Config config = config_for(Purpose::StoreOnly, flags);
  const NamedTexts& given = flags.settings;
  if (given.contains("data") && !given.contains("store") && !given.contains("store-file"))
    config.store.clear();
  return config;
}

std::filesystem::path chosen_folder(const Flags& flags) {
  const Config config = chosen_store(flags);
  if (!config.store.empty())
    throw std::invalid_argument("the store is in PostgreSQL: use pg_dump, or name a folder with --data.");
  return config.data;
}

bool run_check(const Flags& flags) {
  const Config config = chosen_store(flags);
  return check_store(
      config.store.empty() ? inspect_sqlite_store(config.data) : inspect_postgres_store(config.store),
      std::cout);
}

void run_copy(const Flags& flags) {
  const Config config = config_for(Purpose::StoreOnly, flags);
  if (config.store.empty())
    throw std::invalid_argument("name the database to copy to with --store postgresql://...");
  const Copied copied = copy_to_postgres(config.data, config.store);
  std::cout << "copied " << copied.names << " names, " << copied.rooms << " rooms, " << copied.standings
            << " standings and " << copied.replays << " replays\n";
}

void add_board_flags(CLI::App& app, Flags& flags) {
  app.add_option("--seed", flags.seed, "The same seed gives the same result")->capture_default_str();
  app.add_option("--width", flags.width, "Of the board")->check(CLI::Range(kMinSide, kMaxSide));
  app.add_option("--height", flags.height, "Of the board")->check(CLI::Range(kMinSide, kMaxSide));
}

void run_check_config(const Flags& flags) {
  const Config config = config_for(Purpose::Serving, flags);
  const std::vector<std::string> warnings = check_config(config);
  for (const std::string& line : config.summary) std::cout << printable(line) << '\n';
  for (const std::string& line : warnings) std::cout << "warning: " << printable(line) << '\n';
  std::cout << "ok\n";
}

void run_step(const Flags& flags) {
  std::ios::sync_with_stdio(false);  // Otherwise std::cin takes a read error for the end of the input.
  if (flags.file.empty()) return step_positions(std::cin, std::cout);
  std::ifstream positions(flags.file, std::ios::binary);
  if (!positions) throw std::invalid_argument("cannot read " + flags.file);
  step_positions(positions, std::cout);
}

void run_simulate(const Flags& flags) {
  Simulation simulation{.ticks = static_cast<Tick>(flags.ticks),
                        .strategy = strategy_named(flags.strategy).value_or(Strategy::Survivor)};
  pb::RoomSettings& settings = simulation.settings;
  settings.set_mode(flags.mode);
  settings.set_seed(flags.seed);
  settings.set_seats(flags.snakes);
  settings.set_width(flags.width);
  settings.set_height(flags.height);
  settings.set_royale(flags.royale);
  settings.set_map(flags.map);
  if (std::filesystem::is_regular_file(flags.map)) {
    load_map_file(flags.map);  // Its refusal names the file.
    settings.set_map_text(read_map_file(flags.map));
  }
  std::cout << to_json(simulate(simulation, built_in_defaults())) << '\n';
}

void run_map(const Flags& flags) {
  if (flags.generate != flags.file.empty())
    throw std::invalid_argument("give map either a FILE or --generate");
  const RoomDefaults defaults = built_in_defaults();
  const Board usual = Rules{}.board;
  Map map;
  if (flags.generate) {
    map = generate_arena(
        {flags.width != 0 ? flags.width : usual.width, flags.height != 0 ? flags.height : usual.height},
        flags.seed);
  } else if (defaults.maps.contains(flags.file) && !std::filesystem::exists(flags.file)) {
    map = *defaults.maps.at(flags.file);
  } else {
    map = load_map_file(flags.file);
  }
  std::cout << (flags.json ? to_json(map) + '\n' : draw_map(map));
}

void run_probe(const Flags& flags) {
  const Config config = config_for(Purpose::HttpOnly, flags);
  if (!config.http) throw std::invalid_argument("give probe the server's --http, or set SNAKEPIT_HTTP.");
  http::probe(*config.http, flags.ready ? "/readyz" : "/healthz");
  std::cout << "ok\n";
}

void run_admin_link(const Flags& flags) {
  const Config config = config_for(Purpose::HttpOnly, flags);
  if (!config.http)
    throw std::invalid_argument(
        "give admin-link the server's --http or --config. The page is only on that port.");
  std::cout << http::fetch_admin_link(*config.http) << '\n';
  std::cerr << "Open it within 10 minutes. It works once.\n";
}

int run(int argc, char** argv) {
  Flags flags;
  CLI::App app(
      "The Snakepit server. With no subcommand it serves until SIGTERM.\n"
      "Each setting is also a variable (SNAKEPIT_HOUSE_BOTS) and a key of the config file (house_bots).\n"
      "A flag wins over a variable, and a variable over the file.",
      "snakepit-server");
  app.get_formatter()->column_width(40);
  app.set_version_flag("--version", SNAKEPIT_VERSION);
  app.require_subcommand(0, 1);
  app.add_flag("--check-config", flags.check_config, "Check the settings, list them, and do not serve");
  add_setting_flags(app, flags, Purpose::Serving);

  CLI::App& step = *app.add_subcommand("step", "Play one tick of each JSON position, one a line");
  step.add_option("FILE", flags.file, "Standard input if left out");

  CLI::App& simulate =
      *app.add_subcommand("simulate", "Let pilots play with no network, and print totals as JSON");
  simulate.add_option("--mode", flags.mode, "The mode")->capture_default_str();
  simulate.add_option("--snakes", flags.snakes, "How many")
      ->check(CLI::Range(1, kMaxSeats))
      ->capture_default_str();
  simulate.add_option("--ticks", flags.ticks, "How many")
      ->check(CLI::Range(0, 1'000'000'000))
      ->capture_default_str();
  simulate.add_option("--strategy", flags.strategy, "Of the pilots")
      ->check(CLI::IsMember({"wander", "greedy", "survivor"}))
      ->capture_default_str();
  simulate.add_option("--map", flags.map, "A file, a built-in map's name, or random");
  simulate.add_flag("--royale", flags.royale, "Hazards close in");
  add_board_flags(simulate, flags);

  CLI::App& map = *app.add_subcommand("map", "Check and draw a map");
  map.add_option("FILE", flags.file, "A map file, or a built-in map's name");
  map.add_flag("--generate", flags.generate, "Generate an arena");
  map.add_flag("--json", flags.json, "Print JSON");
  add_board_flags(map, flags);

  CLI::App& check = *app.add_subcommand("check", "Verify a store, and replay its journal against its hashes");
  add_setting_flags(check, flags, Purpose::StoreOnly);

  CLI::App& backup = *app.add_subcommand("backup", "Copy a store, even one in use");
  add_setting_flags(backup, flags, Purpose::StoreOnly);
  backup.add_option("DESTINATION,--to", flags.file, "A new folder, fit for --data")->required();
  backup
      .add_option("--keep", flags.keep, "Make a dated folder within DESTINATION, and keep the last N there")
      ->check(CLI::Range(1, 100'000))
      ->type_name("N");

  CLI::App& probe = *app.add_subcommand("probe", "Exit with 0 if a running server is healthy");
  add_setting_flags(probe, flags, Purpose::HttpOnly);
  probe.add_flag("--ready", flags.ready, "Ask whether it is ready for players");

  CLI::App& admin_link =
      *app.add_subcommand("admin-link", "Print a one-time link to the running server's page for operators");
  add_setting_flags(admin_link, flags, Purpose::HttpOnly);

  CLI::App& copy = *app.add_subcommand("copy", "Copy the store in --data into an empty PostgreSQL --store");
  add_setting_flags(copy, flags, Purpose::StoreOnly);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ExtrasError&) {
    throw std::invalid_argument(advice_for_strays(app) + " Run with --help for the flags.");
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + ". Run with --help for the flags.");
  }

  if (check) return run_check(flags) ? 0 : kFailed;
  if (step) {
    run_step(flags);
  } else if (simulate) {
    run_simulate(flags);
  } else if (map) {
    run_map(flags);
  } else if (probe) {
    run_probe(flags);
  } else if (admin_link) {
    run_admin_link(flags);
  } else if (copy) {
    run_copy(flags);
  } else if (backup) {
    if (flags.keep == 0) back_up_sqlite_store(chosen_folder(flags), flags.file);
    if (flags.keep > 0)
      flags.file = add_dated_backup(chosen_folder(flags), flags.file, flags.keep, WallClock::now());
    std::cout << "copied to " << printable(flags.file) << '\n';
  } else if (flags.check_config) {
    run_check_config(flags);
  } else {
    const Config config = config_for(Purpose::Serving, flags);
    start_log(config.log_level, config.log_format);
    serve(config);
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace snakepit::server

int main(int argc, char** argv) {
  snakepit::worker::serve_if_worker(argc, argv);
  try {
    return snakepit::server::run(argc, argv);
  } catch (const std::exception& error) {
    snakepit::server::report_failure(error.what());
    return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? snakepit::server::kBadInput
                                                                         : snakepit::server::kFailed;
  }
}
