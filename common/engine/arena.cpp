// Generated arenas.
#include "common/engine/map.hpp"
#include "common/engine/tables.hpp"

namespace snakepit {
namespace {

constexpr int kCellsForEachTry = 14;
constexpr int kClearBehindStart = 4;
constexpr int kClearAheadOfStart = 5;

Cell mirrored(const Board& board, Cell cell) { return {board.width - 1 - cell.x, board.height - 1 - cell.y}; }

struct Patch {
  Cell corner;
  int width;
  int height;

  Patch grown(int by) const { return {{corner.x - by, corner.y - by}, width + 2 * by, height + 2 * by}; }
  Cell cell(int i) const { return corner + Cell{i % width, i / width}; }
  int area() const { return width * height; }
  bool contains(Cell c) const {
    return c.x >= corner.x && c.x < corner.x + width && c.y >= corner.y && c.y < corner.y + height;
  }
};

// A pinwheel, in reading order.
std::vector<Start> arena_starts(const Board& board) {
  const auto inset = [](int side) { return std::clamp(side - 1 - kClearAheadOfStart, 0, side / 5); };
  const Cell top_left{inset(board.width), inset(board.height)};
  const Cell top_right{board.width - 1 - top_left.x, top_left.y};
  return {{top_left, Direction::Right},
          {top_right, Direction::Down},
          {mirrored(board, top_right), Direction::Up},
          {mirrored(board, top_left), Direction::Left}};
}

std::vector<bool> starting_runs(const Map& map) {
  std::vector<bool> reserved(map.ground.size());
  for (const Start& start : map.starts) {
    const Cell step = offset(start.heading);
    for (int i = -kClearBehindStart; i <= kClearAheadOfStart; ++i) {
      const Cell cell = start.head + Cell{step.x * i, step.y * i};
      if (map.board.contains(cell)) reserved[map.index(cell)] = true;
    }
  }
  return reserved;
}

// An open margin around each obstacle, corners included, rules out pockets and dead ends.
bool fits(const Map& map, const std::vector<bool>& reserved, const Patch& patch, int margin) {
  const Patch around = patch.grown(margin);
  for (int i = 0; i < around.area(); ++i) {
    const Cell cell = around.cell(i);
    if (!map.open(cell) || patch.contains(mirrored(map.board, cell))) return false;
    if (patch.contains(cell) && reserved[map.index(cell)]) return false;
  }
  return true;
}

}  // namespace

Map generate_arena(Board board, std::uint64_t seed) {
  Random random{mix(seed)};
  Map map{.board = board, .ground = std::vector(board.area(), Ground::Open), .starts = arena_starts(board)};
  const std::vector<bool> reserved = starting_runs(map);
  const int margin = std::min(board.width, board.height) >= 16 ? 2 : 1;
  for (int tries = 20 + board.area() / kCellsForEachTry; tries > 0; --tries) {
    const auto kind = draw_weighted<Ground>(random);
    const Patch patch{board.cell(random.below(board.area())), row_of(kind).width, row_of(kind).height};
    if (!fits(map, reserved, patch, margin)) continue;
    for (int i = 0; i < patch.area(); ++i) {
      map.ground[map.index(patch.cell(i))] = kind;
      map.ground[map.index(mirrored(board, patch.cell(i)))] = kind;
    }
  }
  find_reachable_cells(map);
  return map;
}

}  // namespace snakepit
