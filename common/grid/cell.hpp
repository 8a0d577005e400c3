// Cells, directions, and the small numbers that every part shares.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace snakepit {

using Tick = std::uint32_t;
using SeatId = std::uint8_t;
using TeamId = std::uint8_t;  // From 1. 0 is no team.

constexpr int kMinSide = 5;
constexpr int kMaxSide = 256;
constexpr int kMaxSeats = 64;
constexpr int kMaxTeams = 4;

enum class Direction : std::uint8_t { Up, Right, Down, Left };
inline constexpr std::array kDirections{Direction::Up, Direction::Right, Direction::Down, Direction::Left};

constexpr Direction clockwise(Direction d) { return static_cast<Direction>((static_cast<int>(d) + 1) & 3); }
constexpr Direction opposite(Direction d) { return static_cast<Direction>(static_cast<int>(d) ^ 2); }

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

inline constexpr std::array<Cell, 4> kOffsets{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};  // By Direction.
constexpr Cell offset(Direction d) { return kOffsets[static_cast<std::size_t>(d)]; }

// A set of seats, iterated in rising order.
class SeatSet {
 public:
  struct Iterator {
    std::uint64_t rest;
    constexpr SeatId operator*() const { return static_cast<SeatId>(std::countr_zero(rest)); }
    constexpr void operator++() { rest &= rest - 1; }
    friend constexpr bool operator==(Iterator, Iterator) = default;
  };

  constexpr SeatSet() = default;
  constexpr explicit SeatSet(std::uint64_t bits) : bits_(bits) {}

  constexpr void add(SeatId seat) { bits_ |= std::uint64_t{1} << seat; }
  constexpr void remove(SeatId seat) { bits_ &= ~(std::uint64_t{1} << seat); }
  constexpr bool has(SeatId seat) const { return (bits_ >> seat & 1) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool at_most_one() const { return (bits_ & (bits_ - 1)) == 0; }
  constexpr std::uint64_t bits() const { return bits_; }
  constexpr Iterator begin() const { return {bits_}; }
  constexpr Iterator end() const { return {0}; }

  friend constexpr bool operator==(SeatSet, SeatSet) = default;
  friend constexpr SeatSet operator|(SeatSet a, SeatSet b) { return SeatSet{a.bits_ | b.bits_}; }
  friend constexpr SeatSet operator&(SeatSet a, SeatSet b) { return SeatSet{a.bits_ & b.bits_}; }
  friend constexpr SeatSet operator-(SeatSet a, SeatSet b) { return SeatSet{a.bits_ & ~b.bits_}; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace snakepit
