// Elo ratings for a round of any size: each pair of players is a game, and one round moves a rating by at
// most 32.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace snakepit::server {

constexpr double kFirstRating = 1000;

struct Contender {
  std::uint64_t player = 0;
  double rating = kFirstRating;
  std::int64_t rank_key = 0;
  std::uint32_t team = 0;  // 0 for none.
};

// Neither teammates nor two clients of one player.
inline bool are_opponents(const Contender& a, const Contender& b) {
  return a.player != b.player && (a.team == 0 || a.team != b.team);
}

// The change for each. A member of a team is expected to do as well as the team's mean rating.
std::vector<double> rating_changes(std::span<const Contender> contenders);

}  // namespace snakepit::server
