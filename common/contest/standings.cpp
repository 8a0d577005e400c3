#include "common/contest/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "common/base/text.hpp"

namespace snakepit::contest {
namespace {

// One entry's part in a game or, alone, in the games on one seed.
struct Placing {
  std::size_t entry = 0;
  const Side* side = nullptr;
  int place = 0;
};
using Field = std::vector<Placing>;

std::vector<Field> fields_of(std::span<const PlayedGame> games) {
  const bool solo = games.front().pairing.entries.size() == 1;
  std::vector<Field> fields;
  std::uint64_t seed = 0;
  for (const PlayedGame& game : games) {
    if (!solo || fields.empty() || game.pairing.seed != seed) fields.emplace_back();
    seed = game.pairing.seed;
    for (std::size_t seat = 0; seat < game.outcome.sides.size(); ++seat) {
      const Side& side = game.outcome.sides[seat];
      fields.back().push_back({game.pairing.entries[seat], &side, side.place});
    }
  }
  if (!solo) return fields;
  const auto lasted = [](const Placing& one) { return one.side->fatal_error.empty() ? one.side->ticks : -1; };
  for (Field& field : fields) {
    for (Placing& one : field) {
      const auto outlasted_it = [&](const Placing& other) { return lasted(other) > lasted(one); };
      one.place = 1 + static_cast<int>(std::count_if(field.begin(), field.end(), outlasted_it));
    }
  }
  return fields;
}

void count_game(EntryStanding& entry, const Placing& own, const Field& field) {
  const Side& side = *own.side;
  bool shared = false;
  for (const Placing& other : field) {
    if (&other == &own) continue;
    entry.against[other.entry].count(own.place, other.place);
    shared = shared || own.place == other.place;
  }
  ++entry.games;
  if (entry.first_warning.empty()) entry.first_warning = side.warning;
  entry.timeouts += side.timeouts;
  entry.places += own.place;
  entry.ticks += side.ticks;
  entry.most_ticks = std::max(entry.most_ticks, side.ticks);
  if (!side.fatal_error.empty()) {
    if (entry.forfeits++ == 0) entry.first_error = side.fatal_error;
    return;
  }
  if (side.death != Cause::None) ++entry.deaths[side.death];
  if (own.place == 1) ++(shared ? entry.draws : entry.wins);
}

void rate(std::vector<EntryStanding>& by_entry, std::size_t field_size) {
  std::vector<std::vector<Rivalry>> rivalries(by_entry.size());
  for (const EntryStanding& entry : by_entry) {
    for (std::size_t rival = 0; rival < entry.against.size(); ++rival) {
      if (entry.against[rival].games() > 0) rivalries[entry.entry].push_back({rival, entry.against[rival]});
    }
  }
  const std::vector<Rating> ratings = fit_ratings(rivalries, field_size);
  for (EntryStanding& entry : by_entry) entry.rating = ratings[entry.entry];
}

std::tuple<double, int, int> sort_key_of(const EntryStanding& entry, std::size_t seats) {
  if (seats == 2) return {entry.wins, entry.draws, -entry.forfeits};
  return {seats == 1 ? entry.mean(entry.ticks) : std::round(entry.rating.value), 0, -entry.forfeits};
}

std::string notes_on(std::span<const EntryStanding> standings) {
  std::string text;
  bool timeouts = false;
  for (const EntryStanding& entry : standings) {
    if (entry.forfeits > 0) text += fmt::format("{} forfeited: {}\n", entry.name, entry.first_error);
    if (entry.forfeits == 0 && !entry.first_warning.empty())
      text += fmt::format("{} has a warning: {}\n", entry.name, entry.first_warning);
    timeouts = timeouts || entry.timeouts > 0;
  }
  if (timeouts) {
    text += "Some answers were late or bad, so another run may differ. The logs give each cause.\n";
  }
  return text.empty() ? text : "\n" + text;
}

}  // namespace

Interval wilson_interval(int successes, int trials) {
  if (trials == 0) return {};
  constexpr double kZ = 1.959964;
  const double centre = successes + kZ * kZ / 2;
  const double half_width =
      kZ * std::sqrt(static_cast<double>(successes) * (trials - successes) / trials + kZ * kZ / 4);
  const double scale = trials + kZ * kZ;
  return {std::max(0.0, (centre - half_width) / scale), std::min(1.0, (centre + half_width) / scale)};
}

std::vector<EntryStanding> standings_of(std::span<const std::string> names,
                                        std::span<const PlayedGame> games) {
  const std::size_t seats = games.front().pairing.entries.size();
  std::vector<EntryStanding> standings(names.size());
  for (std::size_t entry = 0; entry < names.size(); ++entry) {
    standings[entry] = {
        .entry = entry, .name = names[entry], .against = std::vector<HeadToHead>(names.size())};
  }
  for (const Field& field : fields_of(games)) {
    for (const Placing& placing : field) count_game(standings[placing.entry], placing, field);
  }
  rate(standings, seats == 1 ? names.size() : seats);
  const auto key = [seats](const EntryStanding& entry) { return sort_key_of(entry, seats); };
  std::sort(standings.begin(), standings.end(), [&](const EntryStanding& a, const EntryStanding& b) {
    return key(a) != key(b) ? key(a) > key(b) : a.name < b.name;
  });
  for (std::size_t place = 0; place < standings.size(); ++place) {
    const bool tied = place > 0 && key(standings[place]) == key(standings[place - 1]);
    standings[place].rank = tied ? standings[place - 1].rank : static_cast<int>(place) + 1;
  }
  return standings;
}

std::string standings_table(std::span<const EntryStanding> standings, std::size_t seats) {
  int width = columns_of("entry");
  for (const EntryStanding& entry : standings) width = std::max(width, columns_of(entry.name));
  const auto row = [width, seats](const auto& rank, std::string name, const auto&... rest) {
    name.append(width - columns_of(name), ' ');
    // Each layout takes the columns that mean something with that many seats.
    const char* layout =
        seats == 1   ? "{0:>4}  {1}  {11:>10}  {12:>10}  {7:>8}  {8:>8}\n"
        : seats == 2 ? "{0:>4}  {1}  {2:>5}  {3:>5}  {4:>6}  {5:>8}  {6:>12}  {7:>8}  {8:>8}  {9:>11}\n"
                     : "{0:>4}  {1}  {9:>11}  {10:>10}  {2:>5}  {3:>5}  {4:>6}  {5:>8}  {7:>8}  {8:>8}\n";
    return fmt::format(fmt::runtime(layout), rank, name, rest...);
  };
  std::string table = row("rank", "entry", "wins", "draws", "losses", "win rate", "95% interval", "forfeits",
                          "timeouts", "rating", "mean place", "mean ticks", "most ticks");
  for (const EntryStanding& entry : standings) {
    const Interval interval = wilson_interval(entry.wins, entry.games);
    table += row(entry.rank, entry.name, entry.wins, entry.draws, entry.losses(),
                 fmt::format("{:.1f}%", 100 * entry.win_rate()),
                 fmt::format("{:.0f} to {:.0f}%", 100 * interval.low, 100 * interval.high), entry.forfeits,
                 entry.timeouts, fmt::format("{:.0f} +/-{:>3.0f}", entry.rating.value, entry.rating.margin),
                 fmt::format("{:.2f}", entry.mean(entry.places)),
                 fmt::format("{:.1f}", entry.mean(entry.ticks)), entry.most_ticks);
  }
  return table + notes_on(standings);
}

}  // namespace snakepit::contest
