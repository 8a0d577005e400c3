// Prints the share of the window's turns that land in the cell where they were pressed, by round trip.
#include <fmt/format.h>

#include "tests/client/gui/motion/simulated_game.hpp"

int main() {
  using namespace snakepit;
  using namespace snakepit::client::gui;
  constexpr int kTurns = 2000;
  fmt::print("Window, {} turns each\n{:>10}{:>15}{:>15}\n", kTurns, "round trip", "jitter 30 ms",
             "jitter 60 ms");
  for (const int round_trip : {0, 30, 60, 90, 120, 150, 200, 250}) {
    const auto percent = [&](int jitter) {
      const Conditions link{.round_trip = Millis(round_trip), .jitter = Millis(jitter)};
      return 100.0 * accurate_turns(link, kTurns) / kTurns;
    };
    fmt::print("{:>7} ms{:>14.1f}%{:>14.1f}%\n", round_trip, percent(30), percent(60));
  }
}
