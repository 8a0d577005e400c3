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
    case Ground::Warp: return "leads to the same letter";
  }
  return {};
}

std::vector<KeyHint> game_keys(const KeyMap& keys) {
  return {{"Arrows", "turn (or " + keys.steering_label() + ")"},
          keys.hint(Key::Again, "play again"),
          keys.hint(Key::Pause, "pause, if alone or host"),
          {"Enter", "ready, in a held room"},
          keys.hint(Key::Start, "start now, as host"),
          {"Tab", "follow another snake"},
          keys.hint(Key::Chat, "chat, between lives"),
          {"1-4", "hello, nice, oops, good game"},
          keys.hint(Key::Players, "players"),
          keys.hint(Key::Look, "colour and team"),
          keys.hint(Key::Results, "last results"),
          {"Esc", "room menu, leave"},
          {keys.label(Key::Help, "F1"), "help"},
          keys.hint(Key::Quit, "quit")};
}

std::vector<KeyHint> replay_keys(const KeyMap& keys) {
  return {{"Space", "pause"},
          {"Left/Right", "seek"},
          {", .", "tick"},
          {"Up/Down", "speed"},
          {"Esc", "back"},
          keys.hint(Key::Quit, "quit"),
          keys.hint(Key::Again, "restart"),
          {"Tab", "follow"}};
}

}  // namespace snakepit::client
