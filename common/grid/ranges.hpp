// The values that a room's numeric options may take. The engine and the table of room options both use them.
#pragma once

#include "common/grid/cell.hpp"

namespace snakepit {

struct Range {
  std::uint64_t least = 0;
  std::uint64_t most = 0;

  constexpr bool contains(std::uint64_t value) const { return value >= least && value <= most; }
};

constexpr Range kSideRange{kMinSide, kMaxSide};
constexpr Range kSeatsRange{1, kMaxSeats};
constexpr Range kHouseBotsRange{0, kMaxSeats};
constexpr Range kTeamsRange{2, kMaxTeams};
constexpr Range kHeatSizeRange{2, 32};
constexpr Range kCupGamesRange{2, 12};
constexpr Range kFoodRange{1, 256};
constexpr Range kTickMsRange{10, 5000};
constexpr Range kFirstToRange{1, 1'000'000};
constexpr Range kMatchSecondsRange{1, 86'400};

}  // namespace snakepit
