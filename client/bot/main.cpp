// snakepit-bot: the command line. Each subcommand runs as its callback and leaves the exit status.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "client/bot/battlesnake.hpp"
#include "client/bot/load/command.hpp"
#include "client/bot/match/match.hpp"
#include "client/bot/play.hpp"
#include "client/bot/watch.hpp"
#include "client/cli/room_flags.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

constexpr int kMaxBots = 256;
constexpr double kMaxSeconds = 1e8;

// The flags that say where a bot plays or watches.
struct ServerFlags {
  ServerUrl url;
  Access access;

  void add_to(CLI::App& command) {
    const auto set = [this](const std::string& text) { url = parse_server_url(text); };
    command.add_option_function<std::string>("address", set, "The server; 127.0.0.1:7777 by default")
        ->type_name("HOST:PORT|LINK");
    add_access_flags(command, access);
  }

  // Call after parsing.
  void apply(Destination& server, pb::Join& join) const {
    add_room_of(url, join);
    if (!access.room_password.empty() && join.room().empty()) {
      throw std::invalid_argument("--room-password needs --room, since a quick match is never private.");
    }
    join.set_password(access.room_password);
    server = destination_of(url, with_environment(access));
  }
};

void add_count(CLI::App& command, const std::string& flag, int& count, int most, const std::string& help) {
  command.add_option(flag, count, help)->check(CLI::Range(1, most).description(""))->type_name("N");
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

struct SeatFlags : PlayOptions, ServerFlags {};

void add_seat_flags(CLI::App& command, SeatFlags& options) {
  options.add_to(command);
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
  struct Flags : SeatFlags {
    std::string strategy = "survivor";
    std::string script;
  };
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("play", "Play with a built-in strategy or a Lua script");
  add_seat_flags(command, *flags);
  add_count(command, "--count", flags->count, kMaxBots, "How many bots");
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
    flags->apply(flags->server, flags->join);
    status = play(*flags, script->empty() ? strategy_bot(*strategy) : script_bot(flags->script));
  });
}

void add_watch(CLI::App& app) {
  struct Flags : WatchOptions, ServerFlags {};
  const auto options = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("watch", "Print a room's board as a line of JSON each tick");
  options->add_to(command);
  add_room(command, options->join, "The room to watch; with --mode, it is made if need be");
  add_count(command, "--ticks", options->ticks, INT32_MAX, "Stop after this many lines");
  command.callback([options] {
    options->apply(options->server, options->join);
    if (options->join.room().empty()) throw CLI::RequiredError("--room");
    watch(*options);
  });
}

void add_bridge(CLI::App& app, int& status) {
  struct Flags : SeatFlags {
    std::string bot_url;
  };
  const auto flags = std::make_shared<Flags>();
  CLI::App& command =
      *app.add_subcommand("bridge", "Seat a bot that speaks Battlesnake's HTTP API, in duel by default");
  command.add_option("--url", flags->bot_url, "Where the bot listens")->required()->type_name("URL");
  add_seat_flags(command, *flags);
  command.callback([flags, &status] {
    if (flags->join.settings().mode().empty()) flags->join.mutable_settings()->set_mode("duel");
    flags->apply(flags->server, flags->join);
    status = play(*flags, {"battlesnake", battlesnake_bot(flags->bot_url).make});
  });
}

void add_match(CLI::App& app, int& status) {
  const auto options = std::make_shared<MatchOptions>();
  CLI::App& command = *app.add_subcommand("match", "Play a round robin between bots, as fast as they answer");
  command
      .add_option("entries", options->entries,
                  "Scripts, folders of them, [NAME=]URL, wander, greedy, survivor")
      ->required()
      ->type_name("");
  add_count(command, "--games", options->games, 100'000, "For each pair, half from each seat; 20 by default");
  add_count(command, "--max-ticks", options->max_ticks, 100'000,
            "A game this long is a draw; 2000 by default");
  add_count(command, "--jobs", options->jobs, 64, "Games at once; one for each core, or 1 with a URL");
  command.add_option("--out", options->out, "A new folder for the results; match-N by default")
      ->type_name("DIR");
  const auto set_server = [options](const std::string& text) { options->server = parse_server_url(text); };
  command.add_option_function<std::string>("--server", set_server, "Play there, not on a server of its own")
      ->type_name("HOST:PORT");
  add_access_flags(command, options->access);
  add_room_flags(command, options->settings);
  for (const char* fixed :
       {"--house-bots", "--bot-level", "--seats", "--hold", "--first-to", "--match-seconds"}) {
    command.remove_option(command.get_option(fixed));
  }
  command.get_option("--mode")->description("duel (the default), classic, wrap, maze, naga or endless");
  command.get_option("--tick-ms")->description("The deadline for each answer; 500 by default");
  command.get_option("--seed")->description("The first seed; 1 by default");
  command.callback([options, &status] { status = run_match(*options); });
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
  add_bridge(app, status);
  add_match(app, status);
  load::add_command(app, status);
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
}  // namespace snakepit::client::bot

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  return snakepit::client::bot::run(argc, argv);
}
