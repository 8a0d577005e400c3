#include "common/contest/rating.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace snakepit::contest {
namespace {

using Vector = std::vector<double>;

constexpr double kEloForALogit = 400 / std::numbers::ln10;
// A weak normal prior, which keeps the rating of an entry that wins or loses every game finite.
constexpr double kPriorDeviation = 500 / kEloForALogit;
constexpr double kPriorInformation = 1 / (kPriorDeviation * kPriorDeviation);
constexpr double kDeviationsFor95 = 1.959964;
constexpr int kMostNewtonSteps = 100;
constexpr int kMostGradientSteps = 200;
constexpr double kSmallestMove = 1e-6;

double logistic(double lead) { return 1 / (1 + std::exp(-lead)); }
double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// One entry's row of the log-likelihood's first and negated second derivatives.
struct Derivatives {
  double gradient = 0;
  double information = 0;
  Vector shared;  // The part of `information` that each rival gives.
};

Derivatives derivatives_at(double strength, std::span<const Rivalry> rivals, const Vector& strengths,
                           std::size_t seats) {
  // The pairs within one game of n are not independent: together they tell as much as 3 / (n + 1) games each.
  const double weight = 3.0 / static_cast<double>(seats + 1);
  Derivatives row{-strength * kPriorInformation, kPriorInformation};
  for (const auto& [rival, record] : rivals) {
    const double chance = logistic(strength - strengths[rival]);
    row.gradient += weight * (record.above + record.level / 2.0 - record.games() * chance);
    row.information += row.shared.emplace_back(weight * record.games() * chance * (1 - chance));
  }
  return row;
}

// Solves for Newton's step by conjugate gradients, with the diagonal as the preconditioner.
Vector newton_step(std::span<const std::vector<Rivalry>> entries, const std::vector<Derivatives>& rows) {
  const std::size_t count = rows.size();
  Vector step(count), residual(count), scaled(count), direction(count), product(count);
  for (std::size_t a = 0; a < count; ++a) residual[a] = rows[a].gradient;
  double first_error = 0;
  double last_error = 1;
  for (int round = 0; round < kMostGradientSteps; ++round) {
    for (std::size_t a = 0; a < count; ++a) scaled[a] = residual[a] / rows[a].information;
    const double error = dot(residual, scaled);
    if (round == 0) first_error = error;
    if (error <= first_error * 1e-8) break;
    for (std::size_t a = 0; a < count; ++a) direction[a] = scaled[a] + direction[a] * error / last_error;
    for (std::size_t a = 0; a < count; ++a) {
      product[a] = rows[a].information * direction[a];
      for (std::size_t index = 0; index < entries[a].size(); ++index)
        product[a] -= rows[a].shared[index] * direction[entries[a][index].rival];
    }
    const double length = error / dot(direction, product);
    for (std::size_t a = 0; a < count; ++a) {
      step[a] += length * direction[a];
      residual[a] -= length * product[a];
    }
    last_error = error;
  }
  return step;
}

// The interval is that of the distance from the mean of the entry and its rivals, since games say nothing of
// that mean itself. It is exact for equal entries in a round robin.
Rating rating_of(double strength, const Derivatives& row) {
  const auto rivals = static_cast<double>(row.shared.size());
  const double share = rivals == 0 ? 1 : rivals / (rivals + 1);
  return {kMeanRating + kEloForALogit * strength,
          share * kDeviationsFor95 * kEloForALogit / std::sqrt(row.information)};
}

}  // namespace

std::vector<Rating> fit_ratings(std::span<const std::vector<Rivalry>> entries, std::size_t seats) {
  Vector strengths(entries.size());
  std::vector<Derivatives> rows(entries.size());
  double largest = 1;
  for (int round = 0; round < kMostNewtonSteps && largest > kSmallestMove; ++round) {
    for (std::size_t a = 0; a < entries.size(); ++a)
      rows[a] = derivatives_at(strengths[a], entries[a], strengths, seats);
    const Vector step = newton_step(entries, rows);
    largest = 0;
    for (const double move : step) largest = std::max(largest, std::abs(move));
    for (std::size_t a = 0; a < entries.size(); ++a) strengths[a] += step[a] / std::max(largest, 1.0);
  }
  std::vector<Rating> ratings(entries.size());
  std::transform(strengths.begin(), strengths.end(), rows.begin(), ratings.begin(), rating_of);
  return ratings;
}

Rating fit_rating(std::span<const Rivalry> rivals, std::span<const double> rival_ratings, std::size_t seats) {
  Vector strengths;
  for (const double rating : rival_ratings) strengths.push_back((rating - kMeanRating) / kEloForALogit);
  double strength = 0;
  Derivatives row;
  double move = 1;
  for (int round = 0; round < kMostNewtonSteps && std::abs(move) > kSmallestMove; ++round) {
    row = derivatives_at(strength, rivals, strengths, seats);
    strength += move = std::clamp(row.gradient / row.information, -1.0, 1.0);
  }
  return rating_of(strength, row);
}

double chance_to_win(double rating, double rival_rating) {
  return logistic((rating - rival_rating) / kEloForALogit);
}

}  // namespace snakepit::contest
