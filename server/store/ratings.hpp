// Elo ratings for a round of any size: each pair of players is a game, and one round moves a rating by at
// most 32.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace snakepit::server {

constexpr double kFirstRating = 1000;

struct Contender {
  std::string_view player;
  double rating = kFirstRating;
  std::int64_t merit = 0;
};

// The change for each. Two clients of one player do not play each other.
std::vector<double> rating_changes(std::span<const Contender> contenders);

}  // namespace snakepit::server
