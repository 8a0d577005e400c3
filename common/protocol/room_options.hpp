// The table of room options. The clients' flags, the room form, load scenarios and the server's [[room]]
// sections are all built from it, and a test checks docs/playing.md against it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/grid/ranges.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit {

struct RoomOption {
  // An Override is a switch whose default depends on the mode, so it also has a --no- flag.
  enum class Kind { Word, Number, Switch, Override };

  std::string_view flag;         // Without its dashes.
  std::string_view placeholder;  // What --help calls the value. Empty for a switch.
  std::string_view label;        // In the room form.
  std::string_view help;
  Kind kind;
  // The value as text: empty for the mode's default, and "on" or "off" for a switch.
  std::string (*get)(const pb::RoomSettings&);
  // Called by set_option(), with the text parsed as `number` if the kind is Number.
  void (*put)(pb::RoomSettings&, const std::string& text, std::uint64_t number);
  Range range;                                // Of a Number.
  std::span<const std::string_view> choices;  // The Words that this release knows. Empty if any will do.
  bool bots_only = false;                     // Left out of the common flags, the form and scenarios.

  // The name in a TOML file.
  std::string key() const;
};

std::span<const RoomOption> room_options();

// Throws std::invalid_argument with the end of a sentence that starts with the option's name.
// Any mode is accepted, because a newer server may have more of them.
void set_option(pb::RoomSettings& settings, const RoomOption& option, const std::string& text);

}  // namespace snakepit
