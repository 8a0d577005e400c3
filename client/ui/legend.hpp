// The text of the help screen. Each front end adds the pictures.
#pragma once

#include <string_view>
#include <vector>

#include "client/ui/key_map.hpp"
#include "common/grid/kinds.hpp"

namespace snakepit::client {

// What it does, in a few words. Empty for no item, open ground and unknown kinds.
std::string_view legend_of(Item item);
std::string_view legend_of(Ground ground);

// Every Item or Ground that has a legend.
template <typename Kind>
std::vector<Kind> legend_kinds() {
  std::vector<Kind> kinds;
  for (int i = 1; !legend_of(static_cast<Kind>(i)).empty(); ++i) kinds.push_back(static_cast<Kind>(i));
  return kinds;
}

std::vector<KeyHint> game_keys(const KeyMap& keys);
std::vector<KeyHint> replay_keys(const KeyMap& keys);

}  // namespace snakepit::client
