// Turns the letters in a map file into warps, with the cell that each leads to.
#include <map>

#include "common/engine/map_reading.hpp"

namespace snakepit {
namespace {

struct WarpEnds {
  std::vector<Cell> mouths;
  std::optional<Cell> exit;
};

std::vector<Cell> mouth_cells(Cell corner, int side) {
  std::vector<Cell> cells(static_cast<std::size_t>(side) * side);
  for (int i = 0; i < side * side; ++i) cells[i] = corner + Cell{-(i % side), -(i / side)};
  return cells;
}

// The first cell past the far mouth. If that is a wall, the head steps to an open cell beside it.
Cell landing(const Map& map, Cell far_mouth, int mouth_side, Direction heading) {
  Cell cell = far_mouth;
  for (int i = 0; i < mouth_side; ++i) {
    cell = map.board.next(cell, heading);
    if (!map.board.contains(cell)) return far_mouth;
  }
  const Cell right = map.board.next(cell, clockwise(heading));
  const Cell left = map.board.next(cell, opposite(clockwise(heading)));
  return map.open(cell) ? cell : map.open(right) ? right : map.open(left) ? left : cell;
}

std::optional<std::array<Cell, 4>> exits_of(const Map& map, const WarpEnds& ends, Cell mouth, Cell cell,
                                            int mouth_side) {
  if (!ends.exit && ends.mouths.size() != 2) return std::nullopt;
  const Cell twin = ends.mouths.front() == mouth ? ends.mouths.back() : ends.mouths.front();
  const Cell far_mouth = cell + twin + Cell{-mouth.x, -mouth.y};
  std::array<Cell, 4> exits;
  std::transform(kDirections.begin(), kDirections.end(), exits.begin(), [&](Direction heading) {
    return ends.exit ? *ends.exit : landing(map, far_mouth, mouth_side, heading);
  });
  return exits;
}

}  // namespace

void add_warps(Map& map, const std::vector<WarpMark>& marks, int mouth_side, const MapRows& file) {
  std::map<char, WarpEnds> groups;
  int warp_cells = 0;
  for (const auto& [letter, corner] : marks) {
    const bool is_exit = letter >= 'a';
    WarpEnds& ends = groups[is_exit ? static_cast<char>(letter - 'a' + 'A') : letter];
    if (is_exit) {
      if (ends.exit)
        file.report(corner, std::string("a warp has one exit, and this is a second '") + letter + "'");
      ends.exit = corner;
      continue;
    }
    warp_cells += mouth_side * mouth_side;
    if (warp_cells > kMaxWarpCells) {
      file.report(corner, "a map has at most " + std::to_string(kMaxWarpCells) + " cells of warp");
      continue;
    }
    ends.mouths.push_back(corner);
    for (const Cell cell : mouth_cells(corner, mouth_side)) {
      if (!map.open(cell))
        throw file.error_at(corner, "this warp's mouth overlaps a wall, another mouth or the edge");
      map.ground[map.index(cell)] = Ground::Warp;
    }
  }
  int group = 0;
  for (const auto& [letter, ends] : groups) {
    for (const Cell mouth : ends.mouths) {
      for (const Cell cell : mouth_cells(mouth, mouth_side)) {
        map.warps.push_back(
            {cell, group,
             letter == WarpMark::kRandom ? std::nullopt : exits_of(map, ends, mouth, cell, mouth_side)});
      }
    }
    group += ends.mouths.empty() ? 0 : 1;
  }
}

}  // namespace snakepit
