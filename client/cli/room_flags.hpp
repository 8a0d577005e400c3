// The command-line flags for the room options.
#pragma once

#include "common/protocol/room_options.hpp"

namespace snakepit::client {

// Like set_option(), but --map also takes a file, and a file or a name makes `maze` the default mode.
// Throws std::invalid_argument with a line that says what to type.
void set_room_flag(pb::RoomSettings& settings, const RoomOption& option, const std::string& text);

// Gives a CLI::App --mode, --map and the rest. `settings` must outlive the parse, which may throw like
// set_room_flag. It is a template so that this header need not include CLI11.
template <typename CliApp>
void add_room_flags(CliApp& app, pb::RoomSettings& settings) {
  for (const RoomOption& option : room_options()) {
    if (option.scope.bots_only) continue;
    const std::string flag(option.flag);
    const std::string help(option.help);
    const auto set = [&settings, &option](const std::string& text) { set_room_flag(settings, option, text); };
    const auto flip = [set](std::int64_t count) { set(count > 0 ? "on" : "off"); };
    std::string names = "--" + flag;
    if (option.kind == RoomOption::Kind::Override) names += ",!--no-" + flag;
    auto* added = option.placeholder.empty() ? app.add_flag_function(names, flip, help)
                                             : app.template add_option_function<std::string>(names, set, help)
                                                   ->type_name(std::string(option.placeholder));
    added->group("Room settings, used if the room has to be made");
  }
}

}  // namespace snakepit::client
