// Prints the share of the window's turns that land in the cell where they were pressed, by round trip.
#include <fmt/format.h>

#include "tests/client/gui/motion/simulated_game.hpp"

int main() {
  using namespace snakepit;
  using namespace snakepit::client::gui;
  constexpr int kTurns = 2000;
  fmt::print("Window, {} turns each\n{:>10}{:>15}{:>15}{:>21}\n", kTurns, "round trip", "jitter 30 ms",
             "jitter 60 ms", "30 ms, older server");
  for (const int round_trip : {0, 30, 60, 90, 120, 150, 200, 250}) {
    const auto percent = [&](int jitter, bool old_server) {
      const Conditions link{
          .round_trip = Millis(round_trip), .jitter = Millis(jitter), .old_server = old_server};
      return 100.0 * turns_aimed_well(link, kTurns) / kTurns;
    };
    fmt::print("{:>7} ms{:>14.1f}%{:>14.1f}%{:>20.1f}%\n", round_trip, percent(30, false), percent(60, false),
               percent(30, true));
  }
}
