// snakepit-bot: the command line. Each subcommand runs as its callback and leaves the exit status.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>

#include "client/bot/ask/ask.hpp"
#include "client/bot/entries/battlesnake.hpp"
#include "client/bot/entries/entry_folder.hpp"
#include "client/bot/entries/program.hpp"
#include "client/bot/entries/rules_flag.hpp"
#include "client/bot/entries/script_file.hpp"
#include "client/bot/match/match.hpp"
#include "client/bot/play/play.hpp"
#include "client/bot/submit/submit.hpp"
#include "client/bot/watch/watch.hpp"
#include "client/cli/room_flags.hpp"
#include "client/cli/server_process.hpp"
#include "client/load/command.hpp"
#include "client/session/room_membership.hpp"
#include "common/base/text.hpp"
#include "common/worker/worker_main.hpp"

namespace snakepit::client::bot {
namespace {

constexpr int kMaxBots = 256;
constexpr double kMaxSeconds = 1e8;
constexpr int kLocalHouseBots = 3;

// The flags that say where a bot plays or watches.
struct ServerFlags {
  ServerUrl url;
  Access access;

  CLI::Option* add_to(CLI::App& command) {
    const auto set = [this](const std::string& text) { url = parse_server_url(text); };
    add_access_flags(command, access);
    return command.add_option_function<std::string>("address", set, "The server; 127.0.0.1:7777 by default")
        ->type_name("HOST:PORT|LINK");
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

void add_rules(CLI::App& command, std::optional<bool>& battlesnake) {
  const auto set = [&battlesnake](const std::string& text) {
    battlesnake = ascii_lower(text) == "battlesnake";
    if (!*battlesnake && ascii_lower(text) != "snakepit") {
      throw std::invalid_argument(fmt::format("--rules takes battlesnake or snakepit, not '{}'", text));
    }
  };
  command
      .add_option_function<std::string>("--rules", set, "battlesnake (the default with a URL) or snakepit")
      ->type_name("NAME")
      ->group(command.get_option("--mode")->get_group());
}

// Call after parsing. --map alone would make the mode `maze`.
void default_to_duel(const CLI::App& command, pb::RoomSettings& settings) {
  if (command.count("--mode") == 0 && settings.cup().empty()) settings.set_mode("duel");
}

struct SeatFlags : play::PlayOptions, ServerFlags {
  std::optional<bool> battlesnake;
  bool local = false;

  int play_as(const CLI::App& command, const contest::BotType& type) {
    pb::RoomSettings& settings = *join.mutable_settings();
    if (join.daily() && (settings.ByteSizeLong() > 0 || battlesnake == true))
      throw std::invalid_argument(
          "--daily takes no room settings, since the course is the same for everyone.");
    if (join.daily() && count > 1 && (local || !join.room().empty()))
      throw std::invalid_argument(
          "A room holds one run of the daily course: leave out --count, or --room and --local.");
    const bool url_entry = type.runs == contest::BotType::Runs::OnWebServer;
    if (url_entry || battlesnake == true) default_to_duel(command, settings);
    entries::choose_rules(settings, battlesnake, url_entry);
    if (!local) {
      if (!join.daily() && join.room().find('-') != std::string::npos) try_as_code(join);
      apply(server, join);
      return play::run(*this, type);
    }
    if (join.room().empty()) join.set_room("bots");
    if (!settings.has_house_bots()) settings.set_house_bots(kLocalHouseBots);
    join.set_password(access.room_password);
    const ServerProcess own_server({"--listen", "127.0.0.1:0", "--no-store", "--threads", "1"});
    server.address = own_server.address();
    return play::run(*this, type);
  }
};

void add_seat_flags(CLI::App& command, SeatFlags& options) {
  CLI::Option* address = options.add_to(command);
  command.add_flag("--local", options.local, "Start a server on this machine, and play its house bots")
      ->excludes(address, "--tls", "--ca", "--password", "--password-file");
  add_room(command, options.join, "The room to join, by name or code, or to make; a quick match if left out");
  add_rules(command, options.battlesnake);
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
    std::string program;
  };
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("play", "Play with a built-in strategy, a Lua script or a program");
  add_seat_flags(command, *flags);
  add_count(command, "--count", flags->count, kMaxBots, "How many bots");
  command.add_flag_callback(
      "--daily", [flags] { flags->join.set_daily(true); },
      "Make one run of the daily course; with --room, others can watch");
  auto* script = command.add_option("--script", flags->script, "A Lua script")->type_name("FILE");
  auto* program =
      command.add_option("--command", flags->program, "A program that reads JSON lines; not sandboxed")
          ->excludes(script)
          ->type_name("TEXT");
  command
      .add_option("--strategy", flags->strategy,
                  fmt::format("{}; survivor by default", contest::kBuiltInBots))
      ->excludes(script, program)
      ->type_name("NAME");
  command.callback([flags, script, program, &command, &status] {
    const std::optional<contest::BotType> built_in = contest::built_in_bot(ascii_lower(flags->strategy));
    if (!built_in) {
      throw std::invalid_argument(
          fmt::format("--strategy takes {}, not '{}'", contest::kBuiltInBots, flags->strategy));
    }
    if (!entries::advice_for_program(flags->script).empty()) {
      throw std::invalid_argument(fmt::format(
          "{} is not Lua. If you trust it, run it with no sandbox with --command.", flags->script));
    }
    status = flags->play_as(command, !script->empty()    ? entries::script_file_bot(flags->script)
                                     : !program->empty() ? entries::program_bot(flags->program)
                                                         : *built_in);
  });
}

void add_watch(CLI::App& app) {
  struct Flags : watch::WatchOptions, ServerFlags {
    std::string source;
  };
  const auto options = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("watch", "Print a room or a replay as a line of JSON each tick");
  command.add_option("address", options->source, "The server (127.0.0.1:7777 by default), or a replay file")
      ->type_name("HOST:PORT|LINK|FILE");
  add_access_flags(command, options->access);
  add_room(command, options->join, "The room to watch; with --mode, it is made if need be");
  add_count(command, "--ticks", options->ticks, INT32_MAX, "Stop after this many lines");
  command.callback([options, &command] {
    const std::string& source = options->source;
    const bool link = source.find("://") != std::string::npos;
    std::error_code unreadable;
    // A server's address needs a room, and a file takes none.
    if (!link && options->join.room().empty() &&
        (ascii_lower(source).ends_with(".replay") || std::filesystem::exists(source, unreadable))) {
      return watch::watch_replay(source, options->ticks);
    }
    if (command.count("address") > 0) options->url = parse_server_url(source);
    options->apply(options->server, options->join);
    if (options->join.room().empty()) throw CLI::RequiredError("--room");
    watch::watch_room(*options);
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
  command.callback([flags, &command, &status] {
    contest::BotType type = entries::battlesnake_bot(flags->bot_url);
    type.name = "battlesnake";
    status = flags->play_as(command, type);
  });
}

void add_ask(CLI::App& app) {
  const auto options = std::make_shared<ask::AskOptions>();
  CLI::App& command = *app.add_subcommand("ask", "Ask a bot for its move in one position of a replay");
  command
      .add_option("entry", options->entry,
                  fmt::format("A script, URL, cmd:COMMAND, {}", contest::kBuiltInBots))
      ->required()
      ->type_name("");
  command.add_option("--replay", options->replay, "The replay")->required()->type_name("FILE");
  command.add_option("--tick", options->tick, "As in a log or the replay viewer")->required()->type_name("N");
  command.add_option("--seat", options->seat, "The snake to play; by default, the one with the entry's name")
      ->type_name("NAME|N");
  add_count(command, "--tick-ms", options->tick_ms, 3'600'000,
            "The deadline for a URL or program; 500 by default");
  command.callback([options] { ask::run(*options); });
}

void add_submit(CLI::App& app) {
  struct Flags : submit::SubmitOptions, ServerFlags {};
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand("submit", "Enter a Lua script in a league on a server");
  flags->add_to(command)->required()->description("The server");
  command.add_option("script", flags->file, "The script")->required()->type_name("FILE");
  command.add_option("--name", flags->name, "Your name in the table")->type_name("NAME");
  command.add_option("--league", flags->league, "Its code, or its name once you are in it; open by default")
      ->type_name("NAME");
  command.callback([flags] {
    flags->server = destination_of(flags->url, with_environment(flags->access));
    submit::run(*flags);
  });
}

// `--html FILE` reaches the parser as a flag and an entry, so that `--html a.lua b.lua` writes over no
// script.
void take_report_file(match::MatchOptions& options) {
  const auto is_page = [](const std::string& word) {
    return word.find(':') == std::string::npos && ascii_lower(word).ends_with(".html");
  };
  const auto page = std::find_if(options.entries.begin(), options.entries.end(), is_page);
  if (!options.html || page == options.entries.end()) return;
  options.html_file = *page;
  options.entries.erase(page);
}

void add_match(CLI::App& app, int& status) {
  const auto options = std::make_shared<match::MatchOptions>();
  CLI::App& command = *app.add_subcommand("match", "Play a round robin between bots, as fast as they answer");
  command
      .add_option(
          "entries", options->entries,
          fmt::format("A script, folder, URL, cmd:COMMAND (not sandboxed), {}; NAME= before one names it",
                      contest::kBuiltInBots))
      ->required()
      ->type_name("");
  add_count(command, "--games", options->games, 100'000, "For each pair, with seats rotated; 20 by default");

  add_count(command, "--max-ticks", options->max_ticks, 100'000,
            "A game this long is a draw; 2000 by default");
  add_count(command, "--jobs", options->jobs, 64, "Games at once; one for each core, or 1 with a URL");
  command.add_option("--out", options->out, "A new folder for the results; match-N by default")
      ->type_name("DIR");
  command.add_flag("--html", options->html, "Write report.html there too, or the .html file named next");
  const auto set_server = [options](const std::string& text) { options->server = parse_server_url(text); };
  command.add_option_function<std::string>("--server", set_server, "Play there, not in this program")
      ->type_name("HOST:PORT");
  add_access_flags(command, options->access);
  add_room_flags(command, options->settings);
  for (const char* fixed :
       {"--house-bots", "--keep-bots", "--bot-level", "--seats", "--hold", "--first-to", "--match-seconds",
        "--teams", "--choose-teams", "--teammates-collide", "--cup", "--heat-size"}) {
    command.remove_option(command.get_option(fixed));
  }
  add_count(command, "--seats", options->seats, contest::kMaxContestSeats,
            "Snakes in a game, from 1 to 8; 2 by default");
  add_rules(command, options->battlesnake);
  command.get_option("--mode")->description(
      "duel (the default), constrictor, classic, wrap, maze, naga or endless");
  command.get_option("--tick-ms")->description("The deadline for a URL or program; 500 by default");
  command.get_option("--seed")->description("The first seed; 1 by default");
  command.callback([options, &command, &status] {
    default_to_duel(command, options->settings);
    take_report_file(*options);
    status = match::run(*options);
  });
}

int complain(const std::string& line, int status) {
  // Unlike fmt::print, this does not throw if the terminal has gone.
  std::fputs(fmt::format("snakepit-bot: {}\n", printable(line)).c_str(), stderr);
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
  add_ask(app);
  add_submit(app);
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
  snakepit::worker::serve_if_worker(argc, argv);
  std::signal(SIGPIPE, SIG_IGN);
  return snakepit::client::bot::run(argc, argv);
}
