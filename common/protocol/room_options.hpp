// The table of room options. The clients' flags, the room forms, load scenarios and the server's [[room]]
// sections are all built from it. The browser gets it in Welcome, and a test checks docs/playing.md against
// it.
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

  // When a form offers the option, and when it resets it. RoomOptionInfo in room.proto describes the fields.
  struct Scope {
    bool needs_teams = false;
    bool needs_rounds = false;
    bool not_in_cup = false;
    std::span<const std::string_view> reset_by_modes;
    bool reset_by_rounds = false;
    bool reset_by_cup = false;
    bool bots_only = false;  // Left out of the common flags, the forms and scenarios.
  };

  std::string_view flag;         // Without its dashes.
  std::string_view placeholder;  // What --help calls the value. Empty for a switch.
  std::string_view label;        // In the room form.
  std::string_view help;
  Kind kind;
  // The value as text: empty for the mode's default, and "on" or "off" for a switch.
  std::string (*get)(const pb::RoomSettings&);
  // Called by set_option(), with the text parsed as `number` if the kind is Number.
  void (*put)(pb::RoomSettings&, const std::string& text, std::uint64_t number);
  Range range;                                // Of a Number, or of the length of a list.
  std::span<const std::string_view> choices;  // The Words that it takes. Empty if any will do.
  Scope scope;

  // The name in a TOML file.
  std::string key() const;
};

std::span<const RoomOption> room_options();

// Fills Welcome.room_options.
void describe_room_options(pb::Welcome& welcome);

// Throws std::invalid_argument with the end of a sentence that starts with the option's name.
// Any mode is accepted: the server checks it.
void set_option(pb::RoomSettings& settings, const RoomOption& option, const std::string& text);

}  // namespace snakepit
