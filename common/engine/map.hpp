// Maps: the permanent ground of a board, and where snakes start on it.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/grid/board.hpp"
#include "common/grid/kinds.hpp"

namespace snakepit {

struct Start {
  Cell head;
  Direction heading = Direction::Right;

  friend bool operator==(const Start&, const Start&) = default;
};

struct Map {
  Board board;
  std::vector<Ground> ground;  // Row by row.
  std::vector<Start> starts;   // Rounds pair the first with the last. May be empty.
  std::vector<Warp> warps;
  bool exact_starts = false;     // Snakes come out of the starts' own cells, however short the run ahead.
  bool has_border_wall = false;  // An nSnake level: its outer ring of wall is there only if it does not wrap.

  // Filled in by find_reachable_cells().
  std::vector<bool> reachable;
  int reachable_cells = 0;

  friend bool operator==(const Map&, const Map&) = default;
  std::size_t index(Cell cell) const { return static_cast<std::size_t>(cell.y) * board.width + cell.x; }
  Ground at(Cell cell) const { return ground[index(cell)]; }
  // One move on, through any warp whose exit is known.
  Cell next(Cell from, Direction heading) const;
  bool open(Cell cell) const { return board.contains(cell) && at(cell) == Ground::Open; }
};

// what() starts "line L, column C: ".
class MapError : public std::invalid_argument {
 public:
  MapError(int line, int column, const std::string& cause);
};

// Finds the cells that snakes can reach: those joined to the starts, or else the largest open region.
// Throws MapError if there is no room to start.
void find_reachable_cells(Map& map);

// The same map with edges that wrap if they did not, or the reverse. Throws MapError.
Map with_wrap_switched(const Map& map);

// Reads a bitmap, the text form, or a GNOME Nibbles or nSnake level, and finds its reachable cells. Throws
// MapError.
Map read_map(std::string_view text);

struct MapProblem {
  Cell cell;
  std::string cause;

  friend bool operator==(const MapProblem&, const MapProblem&) = default;
};

// A map in the text form, for an editor.
struct MapReview {
  Map map;
  std::string text;                  // Rows of equal length. read_map() takes it if there are no problems.
  std::vector<MapProblem> problems;  // The first kMaxMapProblems.
  std::string note;                  // What the text form could not keep of the original.
};
constexpr std::size_t kMaxMapProblems = 100;

// As read_map(), but it goes on past the faults that an editor can mark on a cell. Throws MapError for the
// rest.
MapReview review_map(std::string_view text);
// Edges that kill become a border, and the mouth of a warp becomes one cell.
MapReview review_map(const Map& map);

// The text form, which shows any obstacle as a wall, and a letter on each cell of a warp.
std::string draw_map(const Map& map);

// Point-symmetric obstacles that stand apart, so all open cells are joined and none is a dead end.
Map generate_arena(Board board, std::uint64_t seed);

struct MapFile {
  std::string_view name;
  std::string_view text;
};
std::span<const MapFile> built_in_maps();
// `maze` picks from this many of the first.
constexpr std::size_t kDefaultMaps = 5;

}  // namespace snakepit
