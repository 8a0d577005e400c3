#include "common/protocol/room_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <sstream>

#include "common/base/text.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {
namespace {

using Kind = RoomOption::Kind;
using Settings = pb::RoomSettings;

constexpr std::array<std::string_view, 7> kModeNames{"classic", "wrap",    "maze",       "duel",
                                                     "naga",    "endless", "constrictor"};
constexpr std::array<std::string_view, 3> kBotLevels{"easy", "normal", "hard"};  // In pb::BotLevel's order.

constexpr std::array<std::string_view, 1> kOwnBoardModes{"endless"};
constexpr std::array<std::string_view, 2> kOwnFoodModes{"endless", "constrictor"};

// A number whose zero means the default.
template <auto get, auto set>
constexpr RoomOption number_option(std::string_view flag, std::string_view label, std::string_view help,
                                   Range range) {
  return {flag,
          "N",
          label,
          help,
          Kind::Number,
          [](const Settings& s) { return (s.*get)() == 0 ? std::string() : std::to_string((s.*get)()); },
          [](Settings& s, const std::string&, std::uint64_t n) { (s.*set)(static_cast<std::uint32_t>(n)); },
          range};
}

// A number whose zero is a value.
template <auto has, auto get, auto set>
constexpr RoomOption optional_option(std::string_view flag, std::string_view label, std::string_view help,
                                     Range range) {
  return {flag,
          "N",
          label,
          help,
          Kind::Number,
          [](const Settings& s) { return (s.*has)() ? std::to_string((s.*get)()) : std::string(); },
          [](Settings& s, const std::string&, std::uint64_t n) { (s.*set)(n); },
          range};
}

template <auto has, auto get, auto set>
constexpr RoomOption switch_option(Kind kind, std::string_view flag, std::string_view label,
                                   std::string_view help) {
  return {flag,
          "",
          label,
          help,
          kind,
          [](const Settings& s) {
            return std::string(!(s.*has)() ? "" : (s.*get)() ? "on" : "off");
          },
          [](Settings& s, const std::string& text, std::uint64_t) { (s.*set)(text == "on"); }};
}

constexpr RoomOption scoped(RoomOption::Scope scope, RoomOption option) {
  option.scope = scope;
  return option;
}

std::string bot_level_of(const Settings& settings) {
  const auto index = static_cast<std::size_t>(settings.bot_level()) - pb::BOT_LEVEL_EASY;
  return std::string(index < kBotLevels.size() ? kBotLevels[index] : "");
}

void put_bot_level(Settings& settings, const std::string& text, std::uint64_t) {
  const auto* found = std::find(kBotLevels.begin(), kBotLevels.end(), ascii_lower(text));
  if (found == kBotLevels.end()) {
    throw std::invalid_argument(fmt::format("takes easy, normal or hard, not '{}'", printable(text)));
  }
  settings.set_bot_level(static_cast<pb::BotLevel>(pb::BOT_LEVEL_EASY + (found - kBotLevels.begin())));
}

std::string cup_of(const Settings& settings) { return fmt::to_string(fmt::join(settings.cup(), ",")); }

void put_cup(Settings& settings, const std::string& text, std::uint64_t) {
  settings.clear_cup();
  std::istringstream list(ascii_lower(printable(text)));
  for (std::string mode; std::getline(list, mode, ',');) {
    if (!trim_spaces(mode).empty()) settings.add_cup(std::string(trim_spaces(mode)));
  }
}

constexpr std::array kRoomOptions{
    scoped({.not_in_cup = true}, RoomOption{"mode",
                                            "MODE",
                                            "Mode",
                                            "classic, wrap, maze, duel, naga, endless or constrictor",
                                            Kind::Word,
                                            [](const Settings& s) { return s.mode(); },
                                            [](Settings& s, const std::string& text, std::uint64_t) {
                                              s.set_mode(ascii_lower(printable(text)));
                                            },
                                            {},
                                            kModeNames}),
    scoped(
        {.not_in_cup = true, .reset_by_modes = kOwnBoardModes},
        RoomOption{"map", "FILE|NAME|random", "Map", "A map file, one of the server's maps, or a new arena",
                   Kind::Word, [](const Settings& s) { return s.map(); },
                   [](Settings& s, const std::string& text, std::uint64_t) { s.set_map(text); }}),
    optional_option<&Settings::has_house_bots, &Settings::house_bots, &Settings::set_house_bots>(
        "house-bots", "House bots", "The server's own bots; one leaves for each person after the first",
        kHouseBotsRange),
    switch_option<&Settings::keep_bots, &Settings::keep_bots, &Settings::set_keep_bots>(
        Kind::Switch, "keep-bots", "Keep bots", "House bots stay until a player needs the seat"),
    RoomOption{"bot-level",
               "LEVEL",
               "Bot level",
               "easy, normal or hard",
               Kind::Word,
               bot_level_of,
               put_bot_level,
               {},
               kBotLevels},
    number_option<&Settings::seats, &Settings::set_seats>(
        "seats", "Seats", "Snakes that the room can hold; 12 by default", kSeatsRange),
    switch_option<&Settings::hold, &Settings::hold, &Settings::set_hold>(
        Kind::Switch, "hold", "Wait for all", "Start each match when everyone is ready"),
    number_option<&Settings::teams, &Settings::set_teams>("teams", "Teams", "Play in this many teams",
                                                          kTeamsRange),
    scoped({.needs_teams = true},
           switch_option<&Settings::choose_teams, &Settings::choose_teams, &Settings::set_choose_teams>(
               Kind::Switch, "choose-teams", "Choose teams",
               "Players pick their teams; otherwise they are kept even")),
    scoped({.needs_teams = true}, switch_option<&Settings::teammates_collide, &Settings::teammates_collide,
                                                &Settings::set_teammates_collide>(
                                      Kind::Switch, "teammates-collide", "Teammates collide",
                                      "Teammates do not pass through each other")),
    RoomOption{"cup", "MODE,MODE...", "Cup", "Play a list of modes in turn, and carry the points over",
               Kind::Word, cup_of, put_cup, kCupGamesRange},
    scoped({.needs_rounds = true, .reset_by_rounds = true, .reset_by_cup = true},
           number_option<&Settings::heat_size, &Settings::set_heat_size>(
               "heat-size", "Heat size", "Play rounds as a knockout, in heats of this many", kHeatSizeRange)),
    scoped({.reset_by_rounds = true, .reset_by_cup = true},
           number_option<&Settings::first_to, &Settings::set_first_to>(
               "first-to", "First to", "Play a match to this many rounds won, or points", kFirstToRange)),
    scoped({.reset_by_cup = true},
           number_option<&Settings::match_seconds, &Settings::set_match_seconds>(
               "match-seconds", "Match seconds", "Play a timed match", kMatchSecondsRange)),
    scoped({.not_in_cup = true},
           switch_option<&Settings::royale, &Settings::royale, &Settings::set_royale>(
               Kind::Switch, "royale", "Royale", "In duel, hazards close in from the sides")),
    scoped({.not_in_cup = true}, number_option<&Settings::width, &Settings::set_width>(
                                     "width", "Width", "Columns of the board", kSideRange)),
    scoped({.not_in_cup = true}, number_option<&Settings::height, &Settings::set_height>(
                                     "height", "Height", "Rows of the board", kSideRange)),
    scoped({.not_in_cup = true, .reset_by_modes = kOwnBoardModes},
           switch_option<&Settings::has_wrap, &Settings::wrap, &Settings::set_wrap>(
               Kind::Override, "wrap", "Edges wrap", "Leave by one edge and enter by the opposite one")),
    scoped({.reset_by_modes = kOwnFoodModes}, number_option<&Settings::food, &Settings::set_food>(
                                                  "food", "Food", "Food kept on the board", kFoodRange)),
    number_option<&Settings::tick_ms, &Settings::set_tick_ms>(
        "tick-ms", "Tick (ms)", "Milliseconds between moves; 150 by default", kTickMsRange),
    switch_option<&Settings::has_speed_up, &Settings::speed_up, &Settings::set_speed_up>(
        Kind::Override, "speed-up", "Speed up", "Play gets faster as the longest snake grows"),
    optional_option<&Settings::has_seed, &Settings::seed, &Settings::set_seed>(
        "seed", "Seed", "The same seed deals the same food and arena", {0, UINT64_MAX}),
    scoped({.bots_only = true},
           switch_option<&Settings::contest, &Settings::contest, &Settings::set_contest>(
               Kind::Switch, "contest", "Contest", "Tick as soon as every player has moved")),
};

}  // namespace

std::string RoomOption::key() const {
  std::string name(flag);
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

std::span<const RoomOption> room_options() { return kRoomOptions; }

void describe_room_options(pb::Welcome& welcome) {
  static_assert(static_cast<int>(Kind::Override) + 1 == pb::RoomOptionInfo::KIND_OVERRIDE);
  for (const RoomOption& option : kRoomOptions) {
    if (option.scope.bots_only) continue;
    pb::RoomOptionInfo& info = *welcome.add_room_options();
    info.set_field(option.key());
    info.set_label(std::string(option.label));
    info.set_help(std::string(option.help));
    info.set_kind(static_cast<pb::RoomOptionInfo::Kind>(static_cast<int>(option.kind) + 1));
    info.set_least(option.range.least);
    info.set_most(option.range.most);
    for (const std::string_view word : option.choices) info.add_choices(std::string(word));
    info.set_needs_teams(option.scope.needs_teams);
    info.set_needs_rounds(option.scope.needs_rounds);
    info.set_not_in_cup(option.scope.not_in_cup);
    for (const std::string_view mode : option.scope.reset_by_modes)
      info.add_reset_by_modes(std::string(mode));
    info.set_reset_by_rounds(option.scope.reset_by_rounds);
    info.set_reset_by_cup(option.scope.reset_by_cup);
  }
}

void set_option(pb::RoomSettings& settings, const RoomOption& option, const std::string& text) {
  std::uint64_t number = 0;
  if (option.kind == Kind::Number) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end || !option.range.contains(number)) {
      throw std::invalid_argument(fmt::format("takes a whole number from {} to {}, not '{}'",
                                              option.range.least, option.range.most, printable(text)));
    }
  }
  option.put(settings, text, number);
}

}  // namespace snakepit
