#include "client/bot/match/pairing.hpp"

namespace snakepit::client::bot {

std::vector<Pairing> round_robin(std::size_t entries, int seeds, std::uint64_t first_seed) {
  std::vector<Pairing> pairings;
  const auto add = [&](std::uint64_t seed, std::size_t first, std::size_t second) {
    pairings.push_back({static_cast<int>(pairings.size()) + 1, seed, {first, second}});
  };
  // A seed at a time, so that a contest that is cut short is still about even.
  for (int round = 0; round < seeds; ++round) {
    for (std::size_t one = 0; one < entries; ++one) {
      for (std::size_t other = one + 1; other < entries; ++other) {
        add(first_seed + round, one, other);
        add(first_seed + round, other, one);
      }
    }
  }
  return pairings;
}

}  // namespace snakepit::client::bot
