// Map files: the text form, and bitmaps of 1 and 0 as Panaconda writes them.
#include "common/engine/map_reading.hpp"

namespace snakepit {
namespace {

constexpr std::string_view kCellSeparators = ",;\t ";
constexpr std::string_view kStartMarks = "^>v<";  // In the order of Direction.
constexpr std::string_view kDraftMarks = "#.^><?ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

enum class MapForm { Text, Bitmap, Sheet };

std::vector<std::string_view> split_lines(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw MapError(1, 1, "the file is UTF-16; save it as UTF-8 or plain text");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<std::string_view> lines;
  int line = 1;
  for (std::size_t at = 0; at < text.size(); ++line) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    const std::size_t next = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    if (std::min(next, text.size()) > kMaxMapBytes) {
      throw MapError(line, static_cast<int>(kMaxMapBytes - at) + 1,
                     "the file is over the limit of " + std::to_string(kMaxMapBytes / 1024) + " KiB");
    }
    lines.push_back(text.substr(at, end - at));
    at = next;
  }
  return lines;
}

// Without the blank lines around them, or the blanks and separators at their ends.
MapRows trimmed_rows(const std::vector<std::string_view>& lines) {
  MapRows found;
  int line = 1;
  for (std::string_view row : lines) {
    row = row.substr(0, row.find_last_not_of(kCellSeparators) + 1);
    if (found.rows.empty()) found.first_line = line++;
    if (!row.empty() || !found.rows.empty()) found.rows.emplace_back(row);
  }
  while (!found.rows.empty() && found.rows.back().empty()) found.rows.pop_back();
  return found;
}

// Removes the spaces and tabs that start every row. In a map that writes open cells as spaces and has no
// border, those spaces are cells, and stay.
void remove_indent(MapRows& found) {
  const std::string& top = found.rows.front();
  std::size_t indent = top.find_first_not_of(" \t");
  bool spaces_are_cells = top.front() == ' ';
  for (const std::string& row : found.rows) {
    if (!row.empty()) indent = std::min(indent, row.find_first_not_of(" \t"));
    spaces_are_cells &= row.find_first_of(".01") == std::string::npos;
  }
  if (spaces_are_cells && (top[indent] != '#' || found.rows.back()[indent] != '#')) return;
  for (std::string& row : found.rows) row.erase(0, indent);
  found.first_column += static_cast<int>(indent);
}

// Turns `1 0 0 1` into `1001`. Errors then count cells as columns.
void join_spaced_cells(MapRows& found) {
  if (found.rows.front().find(' ') == std::string::npos) return;
  found.first_column = 1;
  for (std::string& row : found.rows) std::erase_if(row, [](char c) { return c == '"' || c == ' '; });
}

std::string stray_character(char c, MapForm form) {
  const std::string what = c == '\t'              ? "tab"
                           : c >= ' ' && c <= '~' ? std::string{'\'', c, '\''}
                                                  : "character that is not printable ASCII";
  if (form == MapForm::Sheet) return "stray " + what + "; " + std::string(kSheetCellRule);
  return "stray " + what +
         (form == MapForm::Bitmap
              ? "; a bitmap has only 1 and 0"
              : "; use # for a wall, . or space for open, ^ v < > for a start, and a pair of letters for "
                "a warp");
}

// The characters that this file may use. A letter is a warp only if it has its partner.
std::string allowed_marks(const MapRows& found) {
  std::array<int, 256> uses{};
  for (const std::string& row : found.rows) {
    for (const char mark : row) ++uses[static_cast<unsigned char>(mark)];
  }
  std::string allowed = "#. ^>vV<?";
  for (const char capital : kWarpLetters) {
    const auto small = static_cast<char>(capital - 'A' + 'a');
    const int exits = uses[static_cast<unsigned char>(small)];
    const int mouths = uses[static_cast<unsigned char>(capital)];
    if (exits > 0 ? mouths > 0 : mouths == 2) allowed += {capital, small};
  }
  return allowed;
}

char usual_mark(char mark) {
  if (mark == ' ' || mark == '0') return '.';
  return mark == '1' ? '#' : mark == 'V' ? 'v' : mark;
}

void check_rows(const MapRows& found, MapForm form, std::string_view allowed) {
  const std::size_t first_width = found.rows.front().size();
  int line = found.first_line;
  for (const std::string_view row : found.rows) {
    if (const std::size_t x = row.find_first_not_of(allowed); x != std::string_view::npos) {
      throw MapError(line, static_cast<int>(x) + found.first_column, stray_character(row[x], form));
    }
    if (row.size() > kMaxSide)
      throw MapError(line, kMaxSide + found.first_column, "a map is at most 256 columns wide");
    if (line - found.first_line == kMaxSide) throw MapError(line, 1, "a map is at most 256 rows high");
    if (form != MapForm::Text && !row.empty() && row.size() != first_width) {
      throw MapError(line, static_cast<int>(std::min(row.size(), first_width)) + found.first_column,
                     "this row has " + std::to_string(row.size()) + " cells, but the first has " +
                         std::to_string(first_width));
    }
    ++line;
  }
}

std::string unpaired_warp(char letter) {
  if (letter >= 'a') return std::string("no warp leads to the exit '") + letter + "'";
  return std::string("the warp '") + letter + "' needs exactly one other end, or an exit";
}

// Reads the text form, a bitmap or a sheet. For a review it adds to `review`, and does not throw for what
// MapRows::report() is told.
Map read_grid(const std::vector<std::string_view>& lines, MapRows found, MapReview* review) {
  MapForm form = MapForm::Sheet;
  if (std::optional<MapRows> sheet = read_sheet(lines)) {
    found = std::move(*sheet);
  } else {
    remove_indent(found);
    const std::size_t first = found.rows.front().find_first_not_of("\",;\t ");
    const bool bitmap = first != std::string::npos && found.rows.front().find_first_of("01") == first;
    form = bitmap ? MapForm::Bitmap : MapForm::Text;
    if (bitmap) join_spaced_cells(found);
  }
  if (review != nullptr) found.problems = &review->problems;
  const std::string allowed = form == MapForm::Bitmap ? "01" : allowed_marks(found);
  // A lone letter is an unfinished warp only in rows as an editor saves them. Elsewhere it may be a title.
  const bool is_draft =
      review != nullptr && form == MapForm::Text &&
      std::all_of(found.rows.begin(), found.rows.end(), [&](const std::string& row) {
        return row.size() == found.rows.front().size() && row.find(' ') == std::string::npos;
      });
  check_rows(found, form, is_draft ? kDraftMarks : std::string_view(allowed));
  if (form != MapForm::Text) std::erase(found.rows, "");  // In the text form, a blank row is open ground.

  Map map;
  map.board.height = static_cast<int>(found.rows.size());
  for (const std::string_view row : found.rows)
    map.board.width = std::max(map.board.width, static_cast<int>(row.size()));
  if (map.board.width < kMinSide || map.board.height < kMinSide) {
    throw MapError(found.first_line, 1,
                   "no room to start: a map is at least 5 by 5, and this is " +
                       std::to_string(map.board.width) + " by " + std::to_string(map.board.height));
  }
  std::vector<WarpMark> warp_marks;
  for (int i = 0; i < map.board.area(); ++i) {
    const Cell cell = map.board.cell(i);
    const std::string_view row = found.rows[cell.y];
    const char mark = usual_mark(cell.x < std::ssize(row) ? row[cell.x] : ' ');
    map.ground.push_back(mark == '#' ? Ground::Wall : Ground::Open);
    if (const std::size_t d = kStartMarks.find(mark); d != std::string_view::npos) {
      map.starts.push_back({cell, kDirections[d]});
    } else if (mark >= WarpMark::kRandom) {
      warp_marks.push_back({mark, cell});
    }
    if (review == nullptr) continue;
    review->text += mark;
    if (cell.x == map.board.width - 1) review->text += '\n';
  }
  // A warp in the border is no gap in it.
  Map bordered = map;
  for (const WarpMark& mark : warp_marks) bordered.ground[map.index(mark.cell)] = Ground::Wall;
  map.board.wrap = has_gap_in_border(bordered);
  const auto unpaired = [&](const WarpMark& mark) { return allowed.find(mark.letter) == std::string::npos; };
  for (const WarpMark& mark : warp_marks) {
    if (unpaired(mark)) found.report(mark.cell, unpaired_warp(mark.letter));
  }
  std::erase_if(warp_marks, unpaired);
  add_warps(map, warp_marks, 1, found);
  find_reachable_cells(map, found);
  return map;
}

std::optional<Map> read_level(const MapRows& found) {
  if (found.rows.empty()) throw MapError(1, 1, "the map is empty");
  if (is_nsnake_level(found)) return read_nsnake_level(found);
  if (is_nibbles_level(found)) return read_nibbles_level(found);
  return std::nullopt;
}

}  // namespace

Map read_map(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  MapRows found = trimmed_rows(lines);
  if (std::optional<Map> level = read_level(found)) return std::move(*level);
  return read_grid(lines, std::move(found), nullptr);
}

MapReview review_map(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  MapRows found = trimmed_rows(lines);
  if (const std::optional<Map> level = read_level(found)) return review_map(*level);
  MapReview review;
  review.map = read_grid(lines, std::move(found), &review);
  return review;
}

std::string draw_map(const Map& map) {
  std::string text;
  for (int i = 0; i < map.board.area(); ++i) {
    text += map.ground[i] == Ground::Open ? '.' : '#';
    if (map.board.cell(i).x == map.board.width - 1) text += '\n';
  }
  for (const Warp& warp : map.warps) {
    const char letter = kWarpLetters[warp.group % kWarpLetters.size()];
    text[map.index(warp.cell) + warp.cell.y] = warp.exits ? letter : WarpMark::kRandom;
    if (!warp.exits || std::count(warp.exits->begin(), warp.exits->end(), warp.exits->front()) < 4) continue;
    text[map.index(warp.exits->front()) + warp.exits->front().y] = static_cast<char>(letter - 'A' + 'a');
  }
  for (const Start& start : map.starts) {
    text[map.index(start.head) + start.head.y] = kStartMarks[static_cast<std::size_t>(start.heading)];
  }
  return text;
}

}  // namespace snakepit
