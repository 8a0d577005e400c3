// snakepit-bot: the command line. Each subcommand runs as its callback and leaves the exit status.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "client/bot/play.hpp"
#include "client/bot/watch.hpp"
#include "client/core/room_flags.hpp"
#include "common/protocol/text.hpp"

namespace snakepit {
namespace {

constexpr int kMaxBots = 256;
constexpr double kMaxSeconds = 1e8;

CLI::Option* add_address(CLI::App& command, const std::string& name, Address& address) {
  const auto set = [&address](const std::string& text) { address = parse_address(text); };
  return command.add_option_function<std::string>(name, set, "The server")->type_name("HOST:PORT");
}

CLI::Option* add_room(CLI::App& command, pb::Join& join, const std::string& help) {
  add_room_flags(command, *join.mutable_settings());
  const auto set = [&join](const std::string& text) {
    const CheckedName checked = check_name(text, kRoomNameLimit);
    if (!checked.problem.empty()) throw std::invalid_argument("The room's name " + checked.problem);
    join.set_room(checked.name);
  };
  return command.add_option_function<std::string>("--room", set, help)->type_name("NAME");
}

void add_seat_flags(CLI::App& command, PlayOptions& options) {
  add_address(command, "address", options.server);
  add_room(command, options.join, "The room to join or make; a quick match if left out");
  command
      .add_flag_callback(
          "--contest", [&options] { options.join.mutable_settings()->set_contest(true); },
          "Tick as soon as all have answered; --tick-ms is the deadline")
      ->group(command.get_option("--mode")->get_group());
  command.add_option("--name", options.name, "The bot's name")->type_name("NAME");
  command.add_option("--seconds", options.seconds, "Stop after this long")
      ->check(CLI::Range(0.001, kMaxSeconds).description(""))
      ->type_name("T");
}

void add_play(CLI::App& app, int& status) {
  struct Flags : PlayOptions {
    std::string strategy = "survivor";
    std::string script;
  };
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("play", "Play with a built-in strategy or a Lua script");
  add_seat_flags(command, *flags);
  command.add_option("--count", flags->count, "How many bots")
      ->check(CLI::Range(1, kMaxBots).description(""))
      ->type_name("N");
  auto* script = command.add_option("--script", flags->script, "A Lua script")->type_name("FILE");
  command.add_option("--strategy", flags->strategy, "wander, greedy or survivor (the default)")
      ->excludes(script)
      ->type_name("NAME");
  command.callback([flags, script, &status] {
    const std::optional<Strategy> strategy = strategy_named(ascii_lower(flags->strategy));
    if (!strategy) {
      throw std::invalid_argument("--strategy takes wander, greedy or survivor, not '" + flags->strategy +
                                  "'");
    }
    status = play(*flags, script->empty() ? strategy_breed(*strategy) : script_breed(flags->script));
  });
}

void add_watch(CLI::App& app) {
  const auto options = std::make_shared<WatchOptions>();
  CLI::App& command = *app.add_subcommand("watch", "Print a room's board as a line of JSON each tick");
  add_address(command, "address", options->server);
  add_room(command, options->join, "The room to watch; with --mode, it is made if need be")->required();
  command.add_option("--ticks", options->ticks, "Stop after this many lines")
      ->check(CLI::Range(1U, UINT32_MAX).description(""))
      ->type_name("N");
  command.callback([options] { watch(*options); });
}

int complain(const std::string& line, int status) {
  fmt::print(stderr, "snakepit-bot: {}\n", printable(line));
  return status;
}

int run(int argc, char** argv) {
  int status = 0;
  CLI::App app("Bots for Snakepit", "snakepit-bot");
  app.set_version_flag("--version", "snakepit-bot " SNAKEPIT_VERSION);
  app.require_subcommand(1);
  add_play(app, status);
  add_watch(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    return complain(fmt::format("{}. See snakepit-bot {}--help.", error.what(), command), 2);
  } catch (const std::invalid_argument& error) {
    return complain(error.what(), 2);
  } catch (const std::exception& error) {
    return complain(error.what(), 1);
  }
  return status;
}

}  // namespace
}  // namespace snakepit

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  return snakepit::run(argc, argv);
}
