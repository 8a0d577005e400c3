// Short names for the monotonic clock and its units.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

namespace snakepit {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;
using Millis = std::chrono::milliseconds;
using Micros = std::chrono::microseconds;
using Seconds = std::chrono::seconds;

constexpr std::uint64_t micros_of(Time time) {
  return static_cast<std::uint64_t>(std::chrono::duration_cast<Micros>(time.time_since_epoch()).count());
}

// Nothing means never.
inline std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

}  // namespace snakepit
