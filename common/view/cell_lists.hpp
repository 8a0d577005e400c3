// The cells of a View that hold something, found without a scan of the board on every tick. Both lists go row
// by row, so their order does not depend on how the view came about.
#pragma once

#include <tuple>

#include "common/grid/check.hpp"
#include "common/view/view.hpp"

namespace snakepit {

inline std::vector<PlacedItem> items_by_row(const View& view) {
  std::vector<PlacedItem> items = view.items;
  std::sort(items.begin(), items.end(), [](const PlacedItem& a, const PlacedItem& b) {
    return std::tie(a.cell.y, a.cell.x) < std::tie(b.cell.y, b.cell.x);
  });
  return items;
}

// The cells whose ground is not open. It scans the board only when the ground has changed.
class GroundList {
 public:
  const std::vector<Cell>& of(const View& view) {
    const std::uint64_t sum = ground_sum(view);
    if (sum == sum_ && view.board == board_) return cells_;
    sum_ = sum;
    board_ = view.board;
    cells_.clear();
    for (Cell cell; sum != 0 && cell.y < board_.height; ++cell.y) {
      for (cell.x = board_.origin; board_.contains(cell); ++cell.x) {
        if (view.tiles[cell].ground != Ground::Open) cells_.push_back(cell);
      }
    }
    return cells_;
  }

 private:
  // The ground's part of the view's checksum, which is 0 on an open board.
  static std::uint64_t ground_sum(const View& view) {
    std::uint64_t sum = view.cell_sum;
    for (const PlacedItem& placed : view.items) sum -= item_term(placed.item, placed.cell);
    for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
      for (const Cell cell : view.snakes[seat].body) sum -= body_term(static_cast<SeatId>(seat), cell);
    }
    return sum;
  }

  std::uint64_t sum_ = 0;
  Board board_;
  std::vector<Cell> cells_;
};

}  // namespace snakepit
