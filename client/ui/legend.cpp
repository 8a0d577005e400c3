#include "client/ui/legend.hpp"

namespace snakepit::client {

std::string_view legend_of(Item item) {
  switch (item) {
    case Item::None: break;
    case Item::Fruit: return "eat it to grow";
    case Item::Gem: return "worth more, but fades";
    case Item::Poison: return "shrinks you";
    case Item::Flute: return "wards off the next charm";
    case Item::Rune: return "points on the course";
  }
  return {};
}

std::string_view legend_of(Ground ground) {
  switch (ground) {
    case Ground::Open: break;
    case Ground::Wall: return "kills";
    case Ground::Hazard: return "drains health fast";
    case Ground::Rock:
    case Ground::Stump:
    case Ground::Boulder: return "kills";
    case Ground::Chasm: return "kills; find the way past";
    case Ground::Skin: return "kills until it crumbles";
  }
  return {};
}

std::vector<KeyHint> game_keys() {
  return {{"Arrows", "turn (or WASD, hjkl)"},
          {"r or n", "play again"},
          {"p", "pause, if alone or host"},
          {"Enter", "ready, in a held room"},
          {"g", "start now, as host"},
          {"Tab", "follow another snake"},
          {"Esc", "room menu, leave"},
          {"?", "help"},
          {"q", "quit"}};
}

std::vector<KeyHint> replay_keys() {
  return {{"Space", "pause"}, {"Left/Right", "seek"}, {", .", "step"},  {"Up/Down", "speed"},
          {"Esc", "back"},    {"q", "quit"},          {"r", "restart"}, {"Tab", "follow"}};
}

}  // namespace snakepit::client
