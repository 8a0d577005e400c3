#include "server/store/ratings.hpp"

#include <cmath>

namespace snakepit::server {

std::vector<double> rating_changes(std::span<const Contender> contenders) {
  constexpr double kMostChange = 32;
  std::vector<double> changes;
  for (const Contender& one : contenders) {
    double surprise = 0;
    for (const Contender& other : contenders) {
      if (other.player == one.player) continue;
      const double outcome = one.merit > other.merit ? 1 : one.merit == other.merit ? 0.5 : 0;
      surprise += outcome - 1 / (1 + std::pow(10, (other.rating - one.rating) / 400));
    }
    changes.push_back(
        contenders.size() < 2 ? 0 : kMostChange * surprise / static_cast<double>(contenders.size() - 1));
  }
  return changes;
}

}  // namespace snakepit::server
