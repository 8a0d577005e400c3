// What the games of a contest add up to.
#pragma once

#include <map>
#include <span>

#include "common/contest/pairing.hpp"
#include "common/contest/rating.hpp"

namespace snakepit::contest {

struct Interval {
  double low = 0;
  double high = 1;
};

// Wilson's 95% score interval for a rate of `successes` in `trials`.
Interval wilson_interval(int successes, int trials);

struct EntryStanding {
  int rank = 0;  // Equal records share one.
  std::size_t entry = 0;
  std::string name;
  int games = 0;
  int wins = 0;
  int draws = 0;     // First places that were shared.
  int forfeits = 0;  // These are losses too.
  int timeouts = 0;
  std::string first_error;
  std::string first_warning;
  Rating rating;
  std::int64_t places = 0;  // These two are sums over its games.
  std::int64_t ticks = 0;
  int most_ticks = 0;
  std::map<Cause, int> deaths;
  std::vector<HeadToHead> against;  // By entry.

  int losses() const { return games - wins - draws; }
  double mean(std::int64_t sum) const { return games == 0 ? 0 : static_cast<double>(sum) / games; }
  double win_rate() const { return mean(wins); }
};

// With two seats: by wins, then draws, then fewest forfeits. With more: by rating. With one: by ticks
// survived, and the games on one seed are compared as if they were one game. There must be a game.
std::vector<EntryStanding> standings_of(std::span<const std::string> names,
                                        std::span<const PlayedGame> games);

// For a terminal, with a line on each entry that forfeited, was warned or timed out.
std::string standings_table(std::span<const EntryStanding> standings, std::size_t seats);

}  // namespace snakepit::contest
