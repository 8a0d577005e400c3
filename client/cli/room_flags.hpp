// A room's settings as people type them: one table behind every client's flags and the room form.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"

namespace snakepit::client {

struct RoomOption {
  // An Override is a switch whose default depends on the mode, so it also has a --no- flag.
  enum class Kind { Word, Number, Switch, Override };

  std::string_view flag;   // Without its dashes.
  std::string_view value;  // What --help calls its value. Empty for a switch.
  std::string_view label;  // In the room form.
  std::string_view help;
  Kind kind;
  // As text: empty for the mode's default, and "on" or "off" for a switch.
  std::string (*get)(const pb::RoomSettings&);
  void (*put)(pb::RoomSettings&, const std::string& text, std::uint64_t number);
  std::uint64_t least = 0;
  std::uint64_t most = 0;
};

std::span<const RoomOption> room_options();

// Throws std::invalid_argument with a line that says what to type.
void set_option(pb::RoomSettings& settings, const RoomOption& option, const std::string& text);

// Takes "random", a map file or the name of a map on the server, and throws like set_option.
// A file or a name makes the mode `maze` if none is set.
void set_map(pb::RoomSettings& settings, const std::string& file_or_name);

// Gives a CLI::App --mode, --map and the rest. `settings` must outlive the parse, which may throw like
// set_option. It is a template so that this header need not include CLI11.
template <typename CliApp>
void add_room_flags(CliApp& app, pb::RoomSettings& settings) {
  for (const RoomOption& option : room_options()) {
    const std::string flag(option.flag);
    const std::string help(option.help);
    const auto set = [&settings, &option](const std::string& text) { set_option(settings, option, text); };
    const auto flip = [set](std::int64_t count) { set(count > 0 ? "on" : "off"); };
    std::string names = "--" + flag;
    if (option.kind == RoomOption::Kind::Override) names += ",!--no-" + flag;
    auto* added = option.value.empty() ? app.add_flag_function(names, flip, help)
                                       : app.template add_option_function<std::string>(names, set, help)
                                             ->type_name(std::string(option.value));
    added->group("Room settings, used if the room has to be made");
  }
}

}  // namespace snakepit::client
