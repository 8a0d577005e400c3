// A seeded generator whose output is the same with every compiler and standard library.
#pragma once

#include <cstdint>

namespace snakepit {

// The SplitMix64 finaliser.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

// Draw once a statement: C++ leaves the order of function arguments to the compiler.
struct Random {
  std::uint64_t state = 0;

  friend bool operator==(Random, Random) = default;

  constexpr std::uint64_t next() { return mix(state += 0x9e3779b97f4a7c15); }

  // 0 to bound - 1: the high 32 bits, scaled. No retry, so the time is fixed; the bias is under bound / 2^32.
  constexpr int below(int bound) {
    return static_cast<int>((next() >> 32) * static_cast<unsigned>(bound) >> 32);
  }
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  constexpr bool percent(int chance) { return below(100) < chance; }
};

}  // namespace snakepit
