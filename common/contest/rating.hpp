// Ratings on the Elo scale, fitted to all games at once, so that the order of the games does not matter.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace snakepit::contest {

constexpr double kMeanRating = 1500;

struct Rating {
  double value = 0;
  double margin = 0;  // Either way, for a 95% interval.
};

// How often one entry was placed above, level with and below another.
struct HeadToHead {
  int above = 0;
  int level = 0;
  int below = 0;

  int games() const { return above + level + below; }
  void count(int place, int rival_place) {
    ++(place < rival_place ? above : place == rival_place ? level : below);
  }
};

struct Rivalry {
  std::size_t rival = 0;
  HeadToHead record;
};

// A Bradley-Terry fit with a mean of 1500. Each entry lists the rivals that it has met, in games of `seats`
// snakes. The time grows with the number of such pairs.
std::vector<Rating> fit_ratings(std::span<const std::vector<Rivalry>> entries, std::size_t seats);

// The same fit for one entry, if its rivals keep these ratings.
Rating fit_rating(std::span<const Rivalry> rivals, std::span<const double> rival_ratings, std::size_t seats);

// The chance that the first is placed above the second.
double chance_to_win(double rating, double rival_rating);

}  // namespace snakepit::contest
