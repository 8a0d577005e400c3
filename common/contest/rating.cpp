#include "common/contest/rating.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace snakepit::contest {
namespace {

using Matrix = std::vector<std::vector<double>>;

constexpr double kMeanRating = 1500;
constexpr double kEloForALogit = 400 / std::numbers::ln10;
// A weak normal prior, which keeps the rating of an entry that wins or loses every game finite.
constexpr double kPriorDeviation = 500 / kEloForALogit;
constexpr double kDeviationsFor95 = 1.959964;
constexpr int kMostNewtonSteps = 100;

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// Gauss-Jordan. A positive definite matrix needs no pivoting.
void invert(Matrix& matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1 / std::exchange(matrix[pivot][pivot], 1.0);
    for (double& value : matrix[pivot]) value *= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0.0);
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
    }
  }
}

// Moves the strengths towards the likeliest ones. Returns the largest move, and leaves their covariance.
double newton_step(const Matrix& points, std::vector<double>& strengths, Matrix& covariance) {
  const std::size_t count = points.size();
  std::vector<double> gradient(count);
  covariance.assign(count, std::vector<double>(count));
  for (std::size_t a = 0; a < count; ++a) {
    covariance[a][a] = 1 / (kPriorDeviation * kPriorDeviation);
    gradient[a] = -strengths[a] * covariance[a][a];
    for (std::size_t b = 0; b < count; ++b) {
      if (b == a) continue;
      const double games = points[a][b] + points[b][a];
      const double chance = 1 / (1 + std::exp(strengths[b] - strengths[a]));
      gradient[a] += points[a][b] - games * chance;
      covariance[a][b] = -games * chance * (1 - chance);
      covariance[a][a] -= covariance[a][b];
    }
  }
  invert(covariance);
  double largest = 0;
  for (std::size_t a = 0; a < count; ++a) {
    const double move = std::inner_product(gradient.begin(), gradient.end(), covariance[a].begin(), 0.0);
    strengths[a] += std::clamp(move, -1.0, 1.0);
    largest = std::max(largest, std::abs(move));
  }
  return largest;
}

}  // namespace

std::vector<Rating> fit_ratings(const Matrix& points) {
  std::vector<double> strengths(points.size());
  Matrix covariance;
  for (int step = 0; step < kMostNewtonSteps && newton_step(points, strengths, covariance) > 1e-7; ++step) {
  }
  // The interval is that of the distance from the mean, since games say nothing of the mean itself.
  std::vector<double> with_mean(points.size());
  std::transform(covariance.begin(), covariance.end(), with_mean.begin(), mean_of);
  std::vector<Rating> ratings(points.size());
  for (std::size_t a = 0; a < points.size(); ++a) {
    const double variance = covariance[a][a] - 2 * with_mean[a] + mean_of(with_mean);
    ratings[a] = {kMeanRating + kEloForALogit * (strengths[a] - mean_of(strengths)),
                  kDeviationsFor95 * kEloForALogit * std::sqrt(std::max(variance, 0.0))};
  }
  return ratings;
}

}  // namespace snakepit::contest
