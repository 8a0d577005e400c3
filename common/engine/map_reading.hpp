// What the readers of map files share.
#pragma once

#include "common/engine/map.hpp"

namespace snakepit {

struct MapRows {
  std::vector<std::string> rows;  // Without trailing spaces, or blank rows at either end.
  int first_line = 1;
  int first_column = 1;
  std::vector<MapProblem>* problems = nullptr;  // Set for a review.

  MapError error_at(Cell cell, const std::string& cause) const {
    return {first_line + cell.y, first_column + cell.x, cause};
  }

  // For a fault that a reader can go on past. Throws MapError, except in a review.
  void report(Cell cell, const std::string& cause) const {
    if (problems == nullptr) throw error_at(cell, cause);
    if (problems->size() < kMaxMapProblems) problems->push_back({cell, cause});
  }
};

void find_reachable_cells(Map& map, const MapRows& file);

constexpr std::string_view kWarpLetters = "ABCDEFGHIJKLMNOPQRSTUWXYZ";  // V is a start.
constexpr int kNibblesMouthSide = 2;
bool has_gap_in_border(const Map& map);

// A warp's letter in a file. A capital is on the bottom right cell of a mouth, and a small letter is an exit.
struct WarpMark {
  static constexpr char kRandom = '?';

  char letter = kRandom;
  Cell cell;
};

// Makes warp ground of the square mouths. The same capital twice is a two-way warp, a capital and its small
// letter a one-way warp, and any other mouth leads to a random cell. Throws MapError.
void add_warps(Map& map, const std::vector<WarpMark>& marks, int mouth_side, const MapRows& file);

constexpr std::string_view kSheetCellRule =
    "each cell must be 1 or # for a wall, empty or 0 for open ground, or the mark of a start or a warp";

// The cells of a spreadsheet as rows of the text form, in which a line to skip is empty. Nothing if the lines
// are not separated by commas, semicolons or tabs.
std::optional<MapRows> read_sheet(const std::vector<std::string_view>& lines);

// Other games' levels. Each reader throws MapError.
bool is_nibbles_level(const MapRows& file);
Map read_nibbles_level(const MapRows& file);
bool is_nsnake_level(const MapRows& file);
Map read_nsnake_level(const MapRows& file);

}  // namespace snakepit
