#include "server/store/sql/ratings.hpp"

#include <cmath>

namespace snakepit::server {
namespace {

struct Side {
  double mean_rating = 0;
  int size = 0;
};

Side side_of(const Contender& one, std::span<const Contender> contenders) {
  if (one.team == 0) return {one.rating, 1};
  Side side;
  for (const Contender& other : contenders) {
    if (other.team != one.team) continue;
    side.mean_rating += other.rating;
    ++side.size;
  }
  side.mean_rating /= side.size;
  return side;
}

}  // namespace

std::vector<double> rating_changes(std::span<const Contender> contenders) {
  constexpr double kMostChange = 32;
  std::vector<Side> sides;
  for (const Contender& one : contenders) sides.push_back(side_of(one, contenders));
  std::vector<double> changes;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const Contender& one = contenders[i];
    double surprise = 0;
    for (std::size_t j = 0; j < contenders.size(); ++j) {
      const Contender& other = contenders[j];
      if (!are_opponents(one, other)) continue;
      const double outcome = one.rank_key > other.rank_key ? 1 : one.rank_key == other.rank_key ? 0.5 : 0;
      surprise += outcome - 1 / (1 + std::pow(10, (sides[j].mean_rating - sides[i].mean_rating) / 400));
    }
    const auto others = static_cast<double>(std::ssize(contenders) - sides[i].size);
    changes.push_back(others == 0 ? 0 : kMostChange * surprise / others);
  }
  return changes;
}

}  // namespace snakepit::server
