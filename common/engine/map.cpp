#include "common/engine/map.hpp"

#include "common/engine/map_reading.hpp"
#include "common/grid/warps.hpp"

namespace snakepit {
namespace {

// The longest starting snake, and its first food.
constexpr int kFewestReachableCells = 6;

// The open cells joined to `first` that are not yet marked; it marks them.
std::vector<Cell> flood(const Map& map, Cell first, std::vector<bool>& marked) {
  if (!map.open(first) || marked[map.index(first)]) return {};
  std::vector<Cell> region{first};
  marked[map.index(first)] = true;
  for (std::size_t i = 0; i < region.size(); ++i) {
    for (const Direction d : kDirections) {
      const Cell next = map.next(region[i], d);
      if (!map.open(next) || marked[map.index(next)]) continue;
      marked[map.index(next)] = true;
      region.push_back(next);
    }
  }
  return region;
}

std::vector<Cell> playing_region(const Map& map) {
  std::vector<bool> marked(map.ground.size());
  if (!map.starts.empty()) return flood(map, map.starts.front().head, marked);
  std::vector<Cell> largest;
  for (int i = 0; i < map.board.area(); ++i) {
    std::vector<Cell> region = flood(map, map.board.cell(i), marked);
    if (region.size() > largest.size()) largest = std::move(region);
  }
  return largest;
}

}  // namespace

MapError::MapError(int line, int column, const std::string& cause)
    : std::invalid_argument("line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
                            cause) {}

Cell Map::next(Cell from, Direction heading) const {
  const Cell to = board.next(from, heading);
  return board.contains(to) && at(to) == Ground::Warp ? through_warp(warps, to, heading) : to;
}

Map with_wrap_switched(const Map& map) {
  Map changed = map;
  changed.board.wrap = !map.board.wrap;
  if (map.has_border_wall) {
    const int shift = changed.board.wrap ? -1 : 1;
    changed.board.width += 2 * shift;
    changed.board.height += 2 * shift;
    if (std::min(changed.board.width, changed.board.height) < kMinSide)
      throw MapError(1, 1, "without its frame the level is too small to wrap");
    changed.ground.clear();
    for (int i = 0; i < changed.board.area(); ++i)
      changed.ground.push_back(map.open(changed.board.cell(i) + Cell{-shift, -shift}) ? Ground::Open
                                                                                      : Ground::Wall);
    for (Start& start : changed.starts) start.head = start.head + Cell{shift, shift};
  }
  find_reachable_cells(changed);
  return changed;
}

void find_reachable_cells(Map& map) { find_reachable_cells(map, MapRows{}); }

void find_reachable_cells(Map& map, const MapRows& file) {
  const std::vector<Cell> region = playing_region(map);
  if (std::ssize(region) < kFewestReachableCells) {
    file.report(
        region.empty() ? Cell{} : region.front(),
        "no room to start: a snake needs " + std::to_string(kFewestReachableCells) + " joined open cells");
  }
  map.reachable.assign(map.ground.size(), false);
  for (const Cell cell : region) map.reachable[map.index(cell)] = true;
  map.reachable_cells = static_cast<int>(region.size());
  for (const Start& start : map.starts) {
    if (!map.reachable[map.index(start.head)])
      file.report(start.head, "this start is walled off from the first one");
    if (!map.open(map.next(start.head, start.heading))) file.report(start.head, "this start faces a wall");
  }
}

bool has_gap_in_border(const Map& map) {
  for (int i = 0; i < map.board.area(); ++i) {
    const Cell c = map.board.cell(i);
    if ((c.x == 0 || c.y == 0 || c.x == map.board.width - 1 || c.y == map.board.height - 1) && map.open(c))
      return true;
  }
  return false;
}

}  // namespace snakepit
