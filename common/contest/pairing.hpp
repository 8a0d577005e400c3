// The games of a contest, and how one came out.
#pragma once

#include <string>
#include <vector>

#include "common/grid/kinds.hpp"

namespace snakepit::contest {

constexpr int kMaxContestSeats = 8;

struct Pairing {
  int number = 0;  // From 1.
  std::uint64_t seed = 0;
  std::vector<std::size_t> entries;  // By seat.
};

// How many seeds it takes for each pair of entries to meet `games` times or, alone, for each to play so many.
std::size_t seeds_for(std::size_t entries, std::size_t seats, std::size_t games);
std::size_t games_on_a_seed(std::size_t entries, std::size_t seats);

// On each seed, `first_seed` upwards, every entry plays equally often from every seat. With two seats every
// pair meets on every seed; with more, the groups are chosen so that pairs meet about equally often.
std::vector<Pairing> schedule(std::size_t entries, std::size_t seats, std::size_t seeds,
                              std::uint64_t first_seed);

struct Side {
  int length = 0;  // When last on the board.
  int score = 0;
  int timeouts = 0;
  Cause death = Cause::None;
  std::string fatal_error;  // If not empty, it forfeits.
  int place = 1;            // Snakes that did equally well share one.
  int ticks = 0;            // Until its death or forfeit, or the end of the game.
  std::string warning;      // The first.
};

enum class Ending { Played, TickLimit, Forfeit };
std::string_view name_of(Ending ending);

struct Outcome {
  Ending ending = Ending::Played;
  std::optional<SeatId> winner;
  int ticks = 0;
  std::vector<Side> sides;  // By seat.
};

struct PlayedGame {
  Pairing pairing;
  Outcome outcome;
};

}  // namespace snakepit::contest
