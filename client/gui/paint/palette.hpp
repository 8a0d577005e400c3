// Every colour that more than one screen uses.
#pragma once

#include <array>
#include <string_view>

#include "client/gui/motion/colour.hpp"
#include "common/grid/snake_look.hpp"

namespace snakepit::client::gui {

enum class Look : std::uint8_t { Smooth, Classic };

constexpr Colour kBackground{9, 16, 19};
constexpr Colour kPanel{19, 31, 36};
constexpr Colour kRaised{33, 51, 58};
constexpr Colour kInk{232, 241, 238};
constexpr Colour kDimInk{140, 165, 166};
constexpr Colour kMint{64, 222, 160};
constexpr Colour kGold{255, 203, 60};
constexpr Colour kAlarm{255, 120, 90};
constexpr Colour kCharm{214, 150, 255};

constexpr Colour colour_of(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

struct SnakeStyle {
  Colour colour;
  int pattern = 0;
};

constexpr SnakeStyle style_of(SnakeLook look) {
  return {colour_of(kSnakeColours[look.colour].rgb), look.pattern};
}

struct BoardColours {
  Colour ground;
  Colour wall;
};

constexpr BoardColours board_colours_of(std::string_view mode) {
  if (mode == "wrap") return {{17, 40, 56}, {74, 120, 150}};
  if (mode == "maze") return {{27, 33, 45}, {98, 114, 146}};
  if (mode == "duel") return {{48, 37, 31}, {150, 116, 84}};
  if (mode == "naga") return {{37, 28, 52}, {136, 106, 168}};
  if (mode == "constrictor") return {{46, 28, 34}, {150, 96, 108}};
  if (mode == "endless") return {{41, 48, 30}, {116, 128, 80}};
  return {{20, 46, 38}, {72, 128, 104}};
}

}  // namespace snakepit::client::gui
