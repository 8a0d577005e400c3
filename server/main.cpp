// snakepit-server: the command line.
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>

#include "common/protocol/text.hpp"
#include "common/protocol/user_folder.hpp"
#include "server/admin/commands.hpp"
#include "server/net/serve.hpp"
#include "server/store/sqlite_store.hpp"

namespace snakepit {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

struct Flags {
  std::string listen = to_string(Address{});
  int threads = 1;
  int house_bots = 0;
  std::string maps;
  std::string log_level = "info";

  std::string data = user_folder("XDG_STATE_HOME", ".local/state");
  bool no_store = false;
  std::string durability = "process";
  int replay_days = static_cast<int>(Retention{}.replay_age.count());
  int replay_mb = static_cast<int>(Retention{}.replay_bytes >> 20);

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
};

CLI::Option* add_data_flag(CLI::App& app, Flags& flags) {
  return app.add_option("--data", flags.data, "The store's folder")->type_name("DIR")->capture_default_str();
}

void add_board_flags(CLI::App& app, Flags& flags) {
  app.add_option("--seed", flags.seed, "The same seed gives the same result")->capture_default_str();
  app.add_option("--width", flags.width, "Of the board")->check(CLI::Range(kMinSide, kMaxSide));
  app.add_option("--height", flags.height, "Of the board")->check(CLI::Range(kMinSide, kMaxSide));
}

void add_serving_flags(CLI::App& app, Flags& flags) {
  const auto one_of = [](const std::vector<std::string>& words) {
    return CLI::IsMember(words, CLI::ignore_case);
  };
  app.add_option("--listen", flags.listen, "Where to serve; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_option("--threads", flags.threads, "Tick threads")
      ->check(CLI::Range(1, 256))
      ->capture_default_str();
  app.add_option("--house-bots", flags.house_bots, "In each room that does not choose a number")
      ->check(CLI::Range(0, kMaxSeats))
      ->capture_default_str();
  app.add_option("--maps", flags.maps, "A folder of map files to offer")->type_name("DIR");
  app.add_option("--log-level", flags.log_level, "How much to log")
      ->transform(one_of({"trace", "debug", "info", "warn", "error", "off"}))
      ->capture_default_str();
  add_data_flag(app, flags);
  app.add_flag("--no-store", flags.no_store, "Keep no games, names, scores or replays");
  app.add_option("--durability", flags.durability, "What a tick that was shown survives")
      ->transform(one_of({"process", "power"}))
      ->capture_default_str();
  app.add_option("--replay-days", flags.replay_days, "How long replays are kept")
      ->check(CLI::Range(0, 36'500))
      ->capture_default_str();
  app.add_option("--replay-mb", flags.replay_mb, "How many MiB of replays are kept")
      ->check(CLI::Range(0, 1 << 24))
      ->capture_default_str();
}

void run_server(const Flags& flags) {
  // A log that blocks, such as a full pipe, must not hold up a tick: old lines are dropped instead.
  spdlog::init_thread_pool(2048, 1);
  spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("snakepit"));
  spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
  spdlog::set_level(spdlog::level::from_str(flags.log_level));

  ServeOptions options{parse_address(flags.listen), flags.threads, default_house()};
  options.house.bots = flags.house_bots;
  if (!flags.maps.empty()) {
    for (const std::string& fault : add_maps(options.house, flags.maps))
      spdlog::warn("passing over {}", printable(fault));
  }
  std::unique_ptr<Store> store;
  serve(std::move(options), [&]() -> Store* {
    if (flags.no_store) return nullptr;
    store = open_sqlite_store(
        {.folder = flags.data,
         .durability = flags.durability == "power" ? Durability::Power : Durability::Process,
         .retention = {std::chrono::days(flags.replay_days), std::int64_t{flags.replay_mb} << 20}});
    spdlog::info("the store is in {}", printable(flags.data));
    return store.get();
  });
}

void run_step(const Flags& flags) {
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
  if (std::filesystem::is_regular_file(flags.map)) settings.set_map_text(draw_map(load_map_file(flags.map)));
  std::cout << to_json(simulate(simulation, default_house())) << '\n';
}

void run_map(const Flags& flags) {
  if (flags.generate != flags.file.empty())
    throw std::invalid_argument("give map either a FILE or --generate");
  const House house = default_house();
  const Board usual = Rules{}.board;
  Map map;
  if (flags.generate) {
    map = generate_arena(
        {flags.width != 0 ? flags.width : usual.width, flags.height != 0 ? flags.height : usual.height},
        flags.seed);
  } else if (house.maps.contains(flags.file) && !std::filesystem::exists(flags.file)) {
    map = *house.maps.at(flags.file);
  } else {
    map = load_map_file(flags.file);
  }
  std::cout << (flags.json ? to_json(map) + '\n' : draw_map(map));
}

int run(int argc, char** argv) {
  Flags flags;
  CLI::App app("The Snakepit server. With no subcommand it serves until SIGTERM.", "snakepit-server");
  app.set_version_flag("--version", SNAKEPIT_VERSION);
  app.require_subcommand(0, 1);
  add_serving_flags(app, flags);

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
  add_data_flag(check, flags);

  CLI::App& backup = *app.add_subcommand("backup", "Copy a store, even one in use");
  add_data_flag(backup, flags);
  backup.add_option("DESTINATION,--to", flags.file, "A new folder, fit for --data")->required();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + ". Run with --help for the flags.");
  }

  if (check) return check_store(flags.data, std::cout) ? 0 : kFailed;
  if (step) {
    run_step(flags);
  } else if (simulate) {
    run_simulate(flags);
  } else if (map) {
    run_map(flags);
  } else if (backup) {
    back_up_sqlite_store(flags.data, flags.file);
    std::cout << "copied to " << printable(flags.file) << '\n';
  } else {
    run_server(flags);
  }
  return 0;
}

}  // namespace
}  // namespace snakepit

int main(int argc, char** argv) {
  try {
    return snakepit::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "snakepit-server: " << snakepit::printable(error.what()) << '\n';
    return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? snakepit::kBadInput
                                                                         : snakepit::kFailed;
  }
}
