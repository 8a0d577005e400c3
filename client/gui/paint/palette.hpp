// Every colour that more than one screen uses.
#pragma once

#include <array>
#include <string_view>

#include "client/gui/motion/colour.hpp"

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

// No two of the first 28 seats share both colour and pattern, and neighbours differ in both.
struct SnakeStyle {
  Colour colour;
  int pattern = 0;
};

constexpr SnakeStyle style_of(SeatId seat) {
  // Okabe and Ito's set for colour-blind readers, with its blue lightened for a dark ground.
  constexpr std::array<Colour, 7> kColours{{{0, 178, 130},
                                            {230, 159, 0},
                                            {86, 180, 233},
                                            {204, 121, 167},
                                            {240, 228, 66},
                                            {213, 94, 0},
                                            {40, 120, 215}}};
  return {kColours[seat % kColours.size()], seat % 4};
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
  if (mode == "endless") return {{41, 48, 30}, {116, 128, 80}};
  return {{20, 46, 38}, {72, 128, 104}};
}

}  // namespace snakepit::client::gui
