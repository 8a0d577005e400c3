// Ratings on the Elo scale, fitted to all games at once, so that the order of the games does not matter.
#pragma once

#include <vector>

namespace snakepit::contest {

struct Rating {
  double value = 0;
  double margin = 0;  // Either way, for a 95% interval.
};

// A Bradley-Terry fit with a mean of 1500. `points[a][b]` is what a scored against b: 1 a win, a half a draw.
std::vector<Rating> fit_ratings(const std::vector<std::vector<double>>& points);

}  // namespace snakepit::contest
