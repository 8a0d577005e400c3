// The games of a round robin, and how one came out.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/grid/kinds.hpp"

namespace snakepit::client::bot {

struct Pairing {
  int number = 0;  // From 1.
  std::uint64_t seed = 0;
  std::array<std::size_t, 2> entries{};  // By seat.
};

// Every pair plays the same seeds, `first_seed` upwards, each from both seats.
std::vector<Pairing> round_robin(std::size_t entries, int seeds, std::uint64_t first_seed);

struct Side {
  int length = 0;  // When last on the board.
  int score = 0;
  int timeouts = 0;
  Cause death = Cause::None;
  std::string fatal_error;  // If not empty, it forfeits.
};

enum class Ending { Played, TickLimit, Forfeit };

struct Outcome {
  Ending ending = Ending::Played;
  std::optional<SeatId> winner;
  int ticks = 0;
  std::array<Side, 2> sides;
};

struct PlayedGame {
  Pairing pairing;
  Outcome outcome;
};

}  // namespace snakepit::client::bot
