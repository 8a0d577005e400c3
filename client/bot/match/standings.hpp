// What the games of a contest add up to.
#pragma once

#include <span>

#include "client/bot/match/pairing.hpp"

namespace snakepit::client::bot {

struct Interval {
  double low = 0;
  double high = 1;
};

// Wilson's 95% score interval for a rate of `successes` in `trials`.
Interval wilson_interval(int successes, int trials);

struct EntryStanding {
  int rank = 0;  // Equal records share one.
  std::string name;
  int games = 0;
  int wins = 0;
  int draws = 0;
  int forfeits = 0;  // These are losses too.
  int timeouts = 0;
  std::string first_error;

  int losses() const { return games - wins - draws; }
  double win_rate() const { return games == 0 ? 0 : static_cast<double>(wins) / games; }
};

// By wins, then draws, then fewest forfeits.
std::vector<EntryStanding> standings_of(std::span<const std::string> names,
                                        std::span<const PlayedGame> games);

// For a terminal, with a line on each entry that forfeited or timed out.
std::string standings_table(std::span<const EntryStanding> standings);

}  // namespace snakepit::client::bot
