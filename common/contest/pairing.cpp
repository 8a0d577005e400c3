#include "common/contest/pairing.hpp"

#include <numeric>

#include "common/grid/random.hpp"

namespace snakepit::contest {
namespace {

using Circle = std::vector<std::size_t>;

// Puts the entries in a circle, in which each run of `seats` neighbours is one game.
class CircleChooser {
 public:
  CircleChooser(std::size_t entries, std::size_t seats)
      : seats_(seats), circle_(entries), meetings_(entries * entries) {
    std::iota(circle_.begin(), circle_.end(), 0);
  }

  // Starts from a shuffle, and keeps the swaps that bring together entries who have met less often.
  const Circle& next() {
    const std::size_t count = circle_.size();
    for (std::size_t i = 1; i < count; ++i) std::swap(circle_[i], circle_[below(i + 1)]);
    for (std::size_t tries = kSwapsForAnEntry * count; tries > 0; --tries) {
      const std::size_t one = below(count);
      const std::size_t other = below(count);
      const std::int64_t before = familiarity_at(one) + familiarity_at(other);
      std::swap(circle_[one], circle_[other]);
      if (familiarity_at(one) + familiarity_at(other) > before) std::swap(circle_[one], circle_[other]);
    }
    for (std::size_t place = 0; place < count; ++place) {
      each_neighbour(place, [](std::int64_t& met, std::int64_t games) { met += games; });
    }
    return circle_;
  }

 private:
  static constexpr std::size_t kSwapsForAnEntry = 16;

  std::size_t below(std::size_t bound) { return random_.below(static_cast<int>(bound)); }

  // Calls `visit` with how often the two have met, and how many games of this circle they share.
  template <typename Visit>
  void each_neighbour(std::size_t place, Visit visit) {
    const std::size_t count = circle_.size();
    for (std::size_t gap = 1; gap < seats_; ++gap) {
      for (const std::size_t neighbour : {(place + gap) % count, (place + count - gap) % count}) {
        visit(meetings_[circle_[place] * count + circle_[neighbour]],
              static_cast<std::int64_t>(seats_ - gap));
      }
    }
  }

  std::int64_t familiarity_at(std::size_t place) {
    std::int64_t sum = 0;
    each_neighbour(place, [&](std::int64_t met, std::int64_t games) { sum += met * games; });
    return sum;
  }

  std::size_t seats_;
  Circle circle_;
  std::vector<std::int64_t> meetings_;
  Random random_;
};

}  // namespace

std::size_t games_on_a_seed(std::size_t entries, std::size_t seats) {
  return seats == 2 ? entries * (entries - 1) : entries;
}

std::size_t seeds_for(std::size_t entries, std::size_t seats, std::size_t games) {
  if (seats == 1) return games;
  const std::size_t wanted = games * entries * (entries - 1);
  const std::size_t on_a_seed = games_on_a_seed(entries, seats) * seats * (seats - 1);
  return (wanted + on_a_seed - 1) / on_a_seed;
}

std::vector<Pairing> schedule(std::size_t entries, std::size_t seats, std::size_t seeds,
                              std::uint64_t first_seed) {
  std::vector<Pairing> pairings;
  CircleChooser circles(entries, seats);
  // A seed at a time, so that a contest that is cut short is still about even.
  for (std::size_t round = 0; round < seeds; ++round) {
    const auto add = [&](std::vector<std::size_t> seated) -> Pairing& {
      return pairings.emplace_back(
          Pairing{static_cast<int>(pairings.size()) + 1, first_seed + round, std::move(seated)});
    };
    const Circle* circle = seats > 2 ? &circles.next() : nullptr;
    for (std::size_t one = 0; one < entries; ++one) {
      if (seats == 1) add({one});
      for (std::size_t other = one + 1; seats == 2 && other < entries; ++other) {
        add({one, other});
        add({other, one});
      }
      if (circle == nullptr) continue;
      Pairing& game = add({});
      for (std::size_t seat = 0; seat < seats; ++seat)
        game.entries.push_back((*circle)[(one + seat) % entries]);
    }
  }
  return pairings;
}

std::string_view name_of(Ending ending) {
  switch (ending) {
    case Ending::Played: return "played";
    case Ending::TickLimit: return "tick_limit";
    case Ending::Forfeit: return "forfeit";
  }
  return "unknown";
}

}  // namespace snakepit::contest
