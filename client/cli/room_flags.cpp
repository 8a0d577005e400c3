#include "client/cli/room_flags.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <filesystem>
#include <fstream>

#include "common/base/text.hpp"
#include "common/grid/cell.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client {
namespace {

using Kind = RoomOption::Kind;
using Settings = pb::RoomSettings;

constexpr std::array<std::string_view, 4> kBotLevels{"", "easy", "normal", "hard"};

// A number whose zero means the default.
template <auto get, auto set>
constexpr RoomOption number_option(std::string_view flag, std::string_view label, std::string_view help,
                                   std::uint64_t least, std::uint64_t most) {
  return {flag,
          "N",
          label,
          help,
          Kind::Number,
          [](const Settings& s) { return (s.*get)() == 0 ? std::string() : std::to_string((s.*get)()); },
          [](Settings& s, const std::string&, std::uint64_t n) { (s.*set)(static_cast<std::uint32_t>(n)); },
          least,
          most};
}

// A number whose zero is a value.
template <auto has, auto get, auto set>
constexpr RoomOption optional_option(std::string_view flag, std::string_view label, std::string_view help,
                                     std::uint64_t most) {
  return {flag,
          "N",
          label,
          help,
          Kind::Number,
          [](const Settings& s) { return (s.*has)() ? std::to_string((s.*get)()) : std::string(); },
          [](Settings& s, const std::string&, std::uint64_t n) { (s.*set)(n); },
          0,
          most};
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

std::string bot_level_of(const Settings& settings) {
  return std::string(pb::BotLevel_IsValid(settings.bot_level()) ? kBotLevels[settings.bot_level()] : "");
}

void put_bot_level(Settings& settings, const std::string& text, std::uint64_t) {
  const auto* found = std::find(kBotLevels.begin(), kBotLevels.end(), ascii_lower(text));
  if (found == kBotLevels.end()) {
    throw std::invalid_argument(
        fmt::format("--bot-level takes easy, normal or hard, not '{}'", printable(text)));
  }
  settings.set_bot_level(static_cast<pb::BotLevel>(found - kBotLevels.begin()));
}

constexpr std::array kRoomOptions{
    RoomOption{"mode", "MODE", "Mode", "classic, wrap, maze, duel, naga or endless", Kind::Word,
               [](const Settings& s) { return s.mode(); },
               [](Settings& s, const std::string& text, std::uint64_t) {
                 s.set_mode(ascii_lower(printable(text)));
               }},
    RoomOption{"map", "FILE|NAME|random", "Map", "A map file, one of the server's maps, or a new arena",
               Kind::Word, [](const Settings& s) { return s.map(); },
               [](Settings& s, const std::string& text, std::uint64_t) { set_map(s, text); }},
    optional_option<&Settings::has_house_bots, &Settings::house_bots, &Settings::set_house_bots>(
        "house-bots", "House bots", "The server's own bots; they give way to people", kMaxSeats),
    RoomOption{"bot-level", "LEVEL", "Bot level", "easy, normal or hard", Kind::Word, bot_level_of,
               put_bot_level},
    number_option<&Settings::seats, &Settings::set_seats>("seats", "Seats", "Snakes that the room can hold",
                                                          1, kMaxSeats),
    switch_option<&Settings::hold, &Settings::hold, &Settings::set_hold>(
        Kind::Switch, "hold", "Wait for all", "Start each match when everyone is ready"),
    number_option<&Settings::first_to, &Settings::set_first_to>(
        "first-to", "First to", "Play a match to this many rounds won, or points", 1, 1'000'000),
    number_option<&Settings::match_seconds, &Settings::set_match_seconds>("match-seconds", "Match seconds",
                                                                          "Play a timed match", 1, 86'400),
    switch_option<&Settings::royale, &Settings::royale, &Settings::set_royale>(
        Kind::Switch, "royale", "Royale", "In duel, hazards close in from the sides"),
    number_option<&Settings::width, &Settings::set_width>("width", "Width", "Columns of the board", kMinSide,
                                                          kMaxSide),
    number_option<&Settings::height, &Settings::set_height>("height", "Height", "Rows of the board", kMinSide,
                                                            kMaxSide),
    switch_option<&Settings::has_wrap, &Settings::wrap, &Settings::set_wrap>(
        Kind::Override, "wrap", "Edges wrap", "Leave by one edge and enter by the opposite one"),
    number_option<&Settings::food, &Settings::set_food>("food", "Food", "Food kept on the board", 1, 256),
    number_option<&Settings::tick_ms, &Settings::set_tick_ms>(
        "tick-ms", "Tick (ms)", "Milliseconds between moves; 150 by default", 10, 5000),
    switch_option<&Settings::has_speed_up, &Settings::speed_up, &Settings::set_speed_up>(
        Kind::Override, "speed-up", "Speed up", "Play gets faster as the longest snake grows"),
    optional_option<&Settings::has_seed, &Settings::seed, &Settings::set_seed>(
        "seed", "Seed", "The same seed deals the same food and arena", UINT64_MAX),
};

std::string read_map_file(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string text(kMaxMapBytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  const std::error_code error(errno, std::generic_category());
  text.resize(static_cast<std::size_t>(stream.gcount()));
  const auto refusal = [&](std::string_view why) {
    return std::invalid_argument(fmt::format("cannot use the map {}: {}", printable(file), why));
  };
  if (!stream.is_open() || stream.bad()) throw refusal(error.message() + ". Check the file's name.");
  if (text.empty()) throw refusal("it is empty.");
  if (text.size() > kMaxMapBytes) throw refusal(fmt::format("it is over {} KiB.", kMaxMapBytes / 1024));
  return text;
}

}  // namespace

std::span<const RoomOption> room_options() { return kRoomOptions; }

void set_option(pb::RoomSettings& settings, const RoomOption& option, const std::string& text) {
  std::uint64_t number = 0;
  if (option.kind == Kind::Number) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end || number < option.least || number > option.most) {
      throw std::invalid_argument(fmt::format("--{} takes a whole number from {} to {}, not '{}'",
                                              option.flag, option.least, option.most, printable(text)));
    }
  }
  option.put(settings, text, number);
}

void set_map(pb::RoomSettings& settings, const std::string& file_or_name) {
  settings.clear_map_text();
  if (ascii_lower(file_or_name) == "random") return settings.set_map("random");
  std::error_code unreadable;
  const bool is_file = file_or_name.find_first_of("/.") != std::string::npos ||
                       std::filesystem::is_regular_file(file_or_name, unreadable);
  if (is_file) settings.set_map_text(read_map_file(file_or_name));
  // A file's name is only a label, so it is cut to fit.
  const std::string name = printable(std::filesystem::path(file_or_name).stem().string().substr(0, 64));
  settings.set_map(is_file ? std::string(clip_to_columns(name, kPlayerNameLimit.columns)) : name);
  if (settings.mode().empty()) settings.set_mode("maze");
}

}  // namespace snakepit::client
