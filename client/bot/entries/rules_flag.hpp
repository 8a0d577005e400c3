// What --rules does to a room's settings.
#pragma once

#include <optional>
#include <stdexcept>

#include "snakepit/v1/room.pb.h"

namespace snakepit::client::bot::entries {

// Without the flag, a game with a URL in it gets Battlesnake's rules if its mode has them.
inline void choose_rules(v1::RoomSettings& settings, std::optional<bool> battlesnake, bool url_entry) {
  const bool possible = settings.mode() == "duel" || settings.mode() == "constrictor";
  if (battlesnake == true && !possible) {
    throw std::invalid_argument("--rules battlesnake needs --mode duel or constrictor.");
  }
  settings.set_battlesnake(battlesnake.value_or(url_entry && possible));
}

}  // namespace snakepit::client::bot::entries
