// The colours and patterns that tell snakes apart, and the teams' names. The numbers are those of room.proto.
#pragma once

#include <string_view>

#include "common/grid/cell.hpp"

namespace snakepit {

struct SnakeColour {
  std::string_view name;
  std::uint32_t rgb = 0;
};

// Every fourth colour is a shade of the same team's. The first four, and yellow, blue and red, follow Okabe
// and Ito's set for colour-blind readers.
inline constexpr std::array<SnakeColour, 16> kSnakeColours{{
    {"green", 0x00b282},
    {"orange", 0xe69f00},
    {"sky", 0x56b4e9},
    {"pink", 0xcc79a7},
    {"lime", 0x9be04a},
    {"yellow", 0xf0e442},
    {"blue", 0x2878d7},
    {"violet", 0x9a5cf0},
    {"mint", 0xb0f5cd},
    {"red", 0xd55e00},
    {"cyan", 0x20f0f0},
    {"magenta", 0xf03cc8},
    {"forest", 0x3c8c32},
    {"sand", 0xf0cda0},
    {"steel", 0x8296b4},
    {"lilac", 0xe1c3ff},
}};
inline constexpr std::array<std::string_view, 8> kSnakePatterns{"diamonds", "bands",    "stripe", "spots",
                                                                "plain",    "chevrons", "rings",  "checks"};
inline constexpr std::array<std::string_view, kMaxTeams> kTeamNames{"Green", "Orange", "Blue", "Pink"};

struct SnakeLook {
  std::uint8_t colour = 0;
  std::uint8_t pattern = 0;

  friend bool operator==(SnakeLook, SnakeLook) = default;
  // Whether a member of this team may have it.
  constexpr bool suits(TeamId team) const { return team == 0 || colour % kMaxTeams == team - 1; }
};

// The first 128 numbers give every look once, and neighbours differ in both colour and pattern.
constexpr SnakeLook numbered_look(std::size_t number) {
  return {static_cast<std::uint8_t>(number % kSnakeColours.size()),
          static_cast<std::uint8_t>((number + number / kSnakeColours.size()) % kSnakePatterns.size())};
}

}  // namespace snakepit
