// The shape of a board, and a value for each of its cells.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "common/grid/cell.hpp"

namespace snakepit {

constexpr std::size_t kMaxMapBytes = 128 * 1024;  // Of a map file.

struct Board {
  int width = 0;
  int height = 0;
  bool wrap = false;
  int origin = 0;  // The leftmost column. It moves only on a scrolling course, which never wraps.

  friend bool operator==(const Board&, const Board&) = default;

  constexpr int area() const { return width * height; }
  constexpr Cell cell(int index) const { return {origin + index % width, index / width}; }

  constexpr bool contains(Cell c) const {
    // A negative number becomes too large.
    return static_cast<unsigned>(c.x) - static_cast<unsigned>(origin) < static_cast<unsigned>(width) &&
           static_cast<unsigned>(c.y) < static_cast<unsigned>(height);
  }

  // One cell on. Where edges do not wrap, the result may be off the board.
  constexpr Cell next(Cell from, Direction d) const {
    Cell to = from + offset(d);
    if (wrap) {
      to.x = to.x < 0 ? width - 1 : to.x == width ? 0 : to.x;
      to.y = to.y < 0 ? height - 1 : to.y == height ? 0 : to.y;
    }
    return to;
  }

  constexpr std::optional<Direction> direction(Cell from, Cell to) const {
    for (const Direction d : kDirections) {
      if (next(from, d) == to) return d;
    }
    return std::nullopt;
  }

  // Moves between two cells with nothing in the way.
  int distance(Cell a, Cell b) const {
    const int dx = std::abs(a.x - b.x);
    const int dy = std::abs(a.y - b.y);
    return wrap ? std::min(dx, width - dx) + std::min(dy, height - dy) : dx + dy;
  }
};

// Columns form a ring, so a scrolling board reuses the ones that it left behind.
// Any x is a valid index; y must be on the board.
template <typename T>
class Grid {
 public:
  Grid() = default;
  Grid(int columns, int rows)
      : stride_(std::bit_ceil(static_cast<unsigned>(columns))),
        values_(stride_ * static_cast<unsigned>(rows)) {}

  friend bool operator==(const Grid&, const Grid&) = default;

  T& operator[](Cell c) { return values_[index(c, stride_)]; }
  const T& operator[](Cell c) const { return values_[index(c, stride_)]; }
  // For a hot loop: the same as operator[], from copies that the compiler can keep in registers.
  auto indexer() {
    return [values = values_.data(), stride = stride_](Cell c) -> T& { return values[index(c, stride)]; };
  }
  void fill(const T& value) { std::fill(values_.begin(), values_.end(), value); }

 private:
  static std::size_t index(Cell c, unsigned stride) {
    return static_cast<unsigned>(c.y) * stride + (static_cast<unsigned>(c.x) & (stride - 1));
  }

  unsigned stride_ = 1;
  std::vector<T> values_;
};

}  // namespace snakepit
