#include "client/app/command_line.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "client/app/profile_check.hpp"
#include "client/cli/credentials.hpp"
#include "client/cli/room_flags.hpp"
#include "common/base/text.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client {
namespace {

std::string name_from_flag(std::string_view flag, std::string_view text, NameLimit limit) {
  CheckedName checked = check_name(text, limit);
  if (!checked.problem.empty())
    throw std::invalid_argument(fmt::format("{}: the name {}", flag, checked.problem));
  return std::move(checked.name);
}

void add_kiosk_flags(CLI::App& app, KioskLimits& limits) {
  constexpr const char* kGroup = "For visitors over ssh";
  auto* kiosk = app.add_flag("--kiosk")
                    ->description("Only this server; no files, no suspending; time limits")
                    ->group(kGroup);
  const auto add_limit = [&](const char* flag, Seconds& limit, const char* help) {
    app.add_option_function<int>(
           flag, [&limit](int seconds) { limit = Seconds(seconds); }, help)
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->type_name("N")
        ->needs(kiosk)
        ->group(kGroup);
  };
  add_limit("--idle-seconds", limits.idle, "Quit after this long with no key; 600 by default");
  add_limit("--max-seconds", limits.total, "Quit after this long; 7200 by default");
}

}  // namespace

Launch parse_command_line(const std::string& program, int argc, const char* const* argv) {
  Launch launch;
  pb::RoomSettings settings;
  CLI::App app("Multiplayer Snake. A room, a room setting or --watch skips the title screen.", program);
  app.set_version_flag("--version", program + " " SNAKEPIT_VERSION);
  const auto add_text = [](CLI::App& to, const char* name, const char* value, const char* help,
                           const std::function<void(const std::string&)>& take) {
    return to.add_option_function<std::string>(name, take, help)->type_name(value);
  };
  add_text(app, "server", "HOST:PORT|LINK", "The last one used by default, else 127.0.0.1:7777 or your own",
           [&](const std::string& text) { launch.server = parse_server_url(text); });
  add_text(app, "--name", "NAME", "Who to play as; your last player by default, else your login",
           [&](const std::string& text) { launch.name = name_from_flag("--name", text, kPlayerNameLimit); });
  add_text(app, "--room", "ROOM", "Join the room with this name or code, or make it",
           [&](const std::string& text) { launch.room = name_from_flag("--room", text, kRoomNameLimit); });
  auto* watch = app.add_flag("--watch", launch.watch, "Watch without a snake");
  app.add_flag("--daily", launch.daily, "Run the daily course; with --room, others can watch")
      ->excludes(watch);
  KioskLimits limits;
  if (program == "snakepit") add_kiosk_flags(app, limits);
  add_access_flags(app, launch.access);
  add_room_flags(app, settings);
  add_text(*app.add_subcommand("replay", "Play a replay file; it needs no server"), "file", "FILE",
           "A replay saved from the Replays screen", [&](const std::string& text) { launch.replay = text; })
      ->required();

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream answer;
    app.exit(request, answer, answer);
    launch.answer = answer.str();
    return launch;
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(fmt::format("{}. See {} --help.", printable(error.what()), program));
  }
  if (!launch.access.room_password.empty() && launch.room.empty() &&
      launch.server.value_or(ServerUrl{}).room.empty()) {
    throw std::invalid_argument("--room-password needs --room, since a quick match is never private.");
  }
  if (program == "snakepit" && app.count("--kiosk") > 0) launch.kiosk = limits;
  launch.access = with_environment(launch.access);
  if (launch.daily && settings.ByteSizeLong() > 0)
    throw std::invalid_argument("--daily takes no room settings, since the course is the same for everyone.");
  if (settings.royale() && app.count("--mode") == 0) settings.set_mode("duel");
  if (settings.ByteSizeLong() > 0) launch.settings = std::make_shared<pb::RoomSettings>(std::move(settings));
  return launch;
}

Exit run_client(const std::string& program, int argc, const char* const* argv,
                const std::function<Exit(const Launch&)>& play) {
  try {
    const Launch launch = parse_command_line(program, argc, argv);
    fmt::print("{}", launch.answer);
    if (!launch.answer.empty()) return {};
    for (const std::string& line :
         launch.kiosk ? std::vector<std::string>() : unknown_profile_keys(Profile()))
      fmt::print(stderr, "{}: {}\n", program, line);
    return play(launch);
  } catch (const std::invalid_argument& error) {
    return {2, error.what()};
  } catch (const std::exception& error) {
    return {1, error.what()};
  }
}

}  // namespace snakepit::client
