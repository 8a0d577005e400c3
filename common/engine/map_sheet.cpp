// Maps that a spreadsheet has saved: one cell a field, with commas, semicolons or tabs between them.
#include "common/engine/map_reading.hpp"

namespace snakepit {
namespace {

constexpr char kEmptyCell = ' ';

// Every line that is not blank has the separator, and some line has it between two cells that are not empty.
std::optional<char> sheet_separator(const std::vector<std::string_view>& lines) {
  constexpr std::string_view kFiller = ",;\t ";
  for (const char separator : {',', ';', '\t'}) {
    bool in_every_line = true;
    bool between_cells = false;
    for (const std::string_view line : lines) {
      const std::size_t first = line.find_first_not_of(kFiller);
      if (first == std::string_view::npos) continue;
      in_every_line &= line.find(separator) != std::string_view::npos;
      between_cells |= line.find(separator, first) < line.find_last_not_of(kFiller);
    }
    if (in_every_line && between_cells) return separator;
  }
  return std::nullopt;
}

// One character for each field. Empty for a blank line.
std::string cells_in(std::string_view line, char separator, int line_number) {
  std::string cells;
  if (line.find(separator) == std::string_view::npos) return cells;
  for (std::size_t at = 0; at <= line.size();) {
    const std::size_t end = std::min(line.find(separator, at), line.size());
    std::string field(line.substr(at, end - at));
    std::erase_if(field, [](char c) { return c == '"' || c == ' ' || c == '\t'; });
    // pandas writes a column that has empty cells as decimals.
    if (field.size() > 1 && field != "1.0" && field != "0.0")
      throw MapError(line_number, static_cast<int>(cells.size()) + 1, std::string(kSheetCellRule));
    cells += field.empty() ? kEmptyCell : field.front();
    at = end + 1;
  }
  return cells;
}

bool is_filled(const std::string& row) { return row.find_first_not_of(kEmptyCell) != std::string::npos; }

// The rows without the empty rows and columns around them. At least one cell is not empty.
MapRows without_margin(const std::vector<std::string>& rows) {
  const auto top = std::find_if(rows.begin(), rows.end(), is_filled);
  const auto bottom = std::find_if(rows.rbegin(), rows.rend(), is_filled).base();
  std::size_t left = std::string::npos;
  std::size_t right = 0;
  for (const std::string& row : rows) {
    left = std::min(left, row.find_first_not_of(kEmptyCell));
    right = std::max(right, row.find_last_not_of(kEmptyCell) + 1);
  }
  MapRows found;
  found.first_line = static_cast<int>(top - rows.begin()) + 1;
  found.first_column = static_cast<int>(left) + 1;
  for (auto row = top; row != bottom; ++row)
    found.rows.push_back(row->substr(std::min(left, row->size()), right - left));
  return found;
}

// Whether most cells of the outline are walls.
bool has_border(const MapRows& found) {
  int walls = 0;
  int cells = 0;
  for (const std::string& row : found.rows) {
    const bool outer_row = &row == &found.rows.front() || &row == &found.rows.back();
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (!outer_row && x != 0 && x + 1 != row.size()) continue;
      ++cells;
      walls += row[x] == '1' || row[x] == '#' ? 1 : 0;
    }
  }
  return 2 * walls > cells;
}

}  // namespace

std::optional<MapRows> read_sheet(const std::vector<std::string_view>& lines) {
  const std::optional<char> separator = sheet_separator(lines);
  if (!separator) return std::nullopt;
  std::vector<std::string> rows;
  rows.reserve(lines.size());
  for (const std::string_view line : lines)
    rows.push_back(cells_in(line, *separator, static_cast<int>(rows.size()) + 1));
  if (std::none_of(rows.begin(), rows.end(), is_filled)) return std::nullopt;

  MapRows found = without_margin(rows);
  const bool marks_open_ground = std::any_of(rows.begin(), rows.end(), [](const std::string& row) {
    return row.find_first_of("0.") != std::string::npos;
  });
  // With no border and no mark for open ground, the empty cells around the walls are part of the map.
  if (!marks_open_ground && !has_border(found)) {
    const auto top = std::find_if(rows.begin(), rows.end(), [](const auto& row) { return !row.empty(); });
    found = {};
    found.first_line = static_cast<int>(top - rows.begin()) + 1;
    found.rows.assign(top, rows.end());
  }
  for (std::string& row : found.rows) {
    if (marks_open_ground && !is_filled(row)) row.clear();
    for (char& cell : row) cell = cell == '1' ? '#' : cell == '0' || cell == kEmptyCell ? '.' : cell;
  }
  return found;
}

}  // namespace snakepit
