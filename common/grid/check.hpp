// The check value of a board is a sum of these terms, so the server and a client each keep it as cells
// change.
#pragma once

#include "common/grid/kinds.hpp"
#include "common/grid/random.hpp"

namespace snakepit {

constexpr std::uint64_t check_term(std::uint64_t tag, std::uint64_t what, Cell cell) {
  return mix(tag << 56 | what << 48 | std::uint64_t{static_cast<std::uint16_t>(cell.y)} << 32 |
             static_cast<std::uint32_t>(cell.x));
}

constexpr std::uint64_t body_term(SeatId seat, Cell cell) { return check_term(1, seat, cell); }

constexpr std::uint64_t ground_term(Ground ground, Cell cell) {
  return ground == Ground::Open ? 0 : check_term(2, static_cast<std::uint64_t>(ground), cell);
}

constexpr std::uint64_t item_term(Item item, Cell cell) {
  return item == Item::None ? 0 : check_term(3, static_cast<std::uint64_t>(item), cell);
}

// For each snake on the board.
constexpr std::uint64_t snake_term(SeatId seat, Cell head, const Status& status, int health) {
  return mix(check_term(4, seat, head) + (static_cast<std::uint64_t>(status.score) << 32) +
             (static_cast<std::uint64_t>(status.growing) << 8) + static_cast<std::uint64_t>(health));
}

constexpr std::uint32_t check_value(std::uint64_t sum, Tick tick) {
  return static_cast<std::uint32_t>(mix(sum + tick));
}

}  // namespace snakepit
