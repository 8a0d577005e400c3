// How strong a `hard` house bot is in duels against `survivor`, and what its moves cost.
#include <cstdio>
#include <ctime>

#include "tests/support/duels.hpp"

int main() {
  using namespace snakepit;
  constexpr int kDuels = 400;
  const auto cpu_us = [] {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
  };
  std::vector<double> costs;
  int wins = 0;
  for (int seed = 0; seed < kDuels; ++seed) {
    wins += search_beats_survivor(seed,
                                  [&](const Game& game, SeatId seat) {
                                    const double start = cpu_us();
                                    const std::optional<Direction> move = search_move(game, seat);
                                    costs.push_back(cpu_us() - start);
                                    return move;
                                  })
                ? 1
                : 0;
  }
  std::sort(costs.begin(), costs.end());
  std::printf("won %d of %d duels; CPU for a move: median %.0f us, p99 %.0f us\n", wins, kDuels,
              costs[costs.size() / 2], costs[costs.size() * 99 / 100]);
}
