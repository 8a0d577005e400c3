#include "client/bot/match/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

auto sort_key_of(const EntryStanding& entry) { return std::tuple(entry.wins, entry.draws, -entry.forfeits); }

void count_game(EntryStanding& entry, const Outcome& outcome, SeatId seat) {
  const Side& side = outcome.sides[seat];
  ++entry.games;
  entry.timeouts += side.timeouts;
  if (!side.fatal_error.empty()) {
    if (entry.forfeits++ == 0) entry.first_error = side.fatal_error;
  } else if (!outcome.winner) {
    ++entry.draws;
  } else if (outcome.winner == seat) {
    ++entry.wins;
  }
}

std::string notes_on(std::span<const EntryStanding> standings) {
  std::string text;
  bool timeouts = false;
  for (const EntryStanding& entry : standings) {
    if (entry.forfeits > 0) text += fmt::format("{} forfeited: {}\n", entry.name, entry.first_error);
    timeouts = timeouts || entry.timeouts > 0;
  }
  if (timeouts) {
    text +=
        "Some answers were late or bad, so another run may differ. A longer --tick-ms allows more time.\n";
  }
  return text.empty() ? text : "\n" + text;
}

}  // namespace

Interval wilson_interval(int successes, int trials) {
  if (trials == 0) return {};
  constexpr double kZ = 1.959964;
  const double centre = successes + kZ * kZ / 2;
  const double percentiles =
      kZ * std::sqrt(static_cast<double>(successes) * (trials - successes) / trials + kZ * kZ / 4);
  const double scale = trials + kZ * kZ;
  return {std::max(0.0, (centre - percentiles) / scale), std::min(1.0, (centre + percentiles) / scale)};
}

std::vector<EntryStanding> standings_of(std::span<const std::string> names,
                                        std::span<const PlayedGame> games) {
  std::vector<EntryStanding> standings;
  standings.reserve(names.size());
  for (const std::string& name : names) standings.push_back({.name = name});
  for (const PlayedGame& game : games) {
    for (SeatId seat = 0; seat < 2; ++seat)
      count_game(standings[game.pairing.entries[seat]], game.outcome, seat);
  }
  std::sort(standings.begin(), standings.end(), [](const EntryStanding& a, const EntryStanding& b) {
    return sort_key_of(a) != sort_key_of(b) ? sort_key_of(a) > sort_key_of(b) : a.name < b.name;
  });
  for (std::size_t place = 0; place < standings.size(); ++place) {
    const bool tied = place > 0 && sort_key_of(standings[place]) == sort_key_of(standings[place - 1]);
    standings[place].rank = tied ? standings[place - 1].rank : static_cast<int>(place) + 1;
  }
  return standings;
}

std::string standings_table(std::span<const EntryStanding> standings) {
  int width = columns_of("entry");
  for (const EntryStanding& entry : standings) width = std::max(width, columns_of(entry.name));
  const auto row = [width](const auto& rank, std::string name, const auto&... rest) {
    name.append(width - columns_of(name), ' ');
    return fmt::format("{:>4}  {}  {:>5}  {:>5}  {:>6}  {:>8}  {:>12}  {:>8}  {:>8}\n", rank, name, rest...);
  };
  std::string table =
      row("rank", "entry", "wins", "draws", "losses", "win rate", "95% interval", "forfeits", "timeouts");
  for (const EntryStanding& entry : standings) {
    const Interval interval = wilson_interval(entry.wins, entry.games);
    table += row(entry.rank, entry.name, entry.wins, entry.draws, entry.losses(),
                 fmt::format("{:.1f}%", 100 * entry.win_rate()),
                 fmt::format("{:.0f} to {:.0f}%", 100 * interval.low, 100 * interval.high), entry.forfeits,
                 entry.timeouts);
  }
  return table + notes_on(standings);
}

}  // namespace snakepit::client::bot
