// The levels of two other games: GNOME Nibbles (.gnl) and nSnake (.nsnake).
#include "common/engine/map_reading.hpp"

namespace snakepit {
namespace {

constexpr Board kNibblesBoard{92, 66, true};

// Nibbles wrote ASCII until 2020, and these characters since. Each stands for the letter in the same place.
constexpr std::string_view kNibblesSymbols = "┃━┗┛┏┓┻┣┫┳╋▲◀▼▶";
constexpr std::string_view kNibblesLetters = "bcdefghijklmnop";
constexpr std::size_t kSymbolBytes = 3;
constexpr std::string_view kNibblesStarts = "mpon";  // In the order of Direction.

std::string_view trimmed(std::string_view row) {
  return row.substr(std::min(row.find_first_not_of(" \t"), row.size()));
}

// The letter for the symbol that `text` starts with.
std::optional<char> letter_of_symbol(std::string_view text) {
  for (std::size_t i = 0; i < kNibblesLetters.size(); ++i) {
    if (text.starts_with(kNibblesSymbols.substr(i * kSymbolBytes, kSymbolBytes))) return kNibblesLetters[i];
  }
  return std::nullopt;
}

std::string as_letters(std::string_view row) {
  std::string letters;
  while (!row.empty()) {
    const std::optional<char> letter =
        row.front() == kNibblesSymbols.front() ? letter_of_symbol(row) : std::nullopt;
    letters += letter.value_or(row.front());
    row.remove_prefix(letter ? kSymbolBytes : 1);
  }
  return letters;
}

// Orders the starts so that each pair, from the two ends, comes as near to mirroring each other as it can.
void pair_starts(Map& map) {
  std::vector<Start>& starts = map.starts;
  for (std::size_t first = 0; 2 * first + 2 < starts.size(); ++first) {
    const Cell mirror{map.board.width - 1 - starts[first].head.x,
                      map.board.height - 1 - starts[first].head.y};
    const auto end = starts.end() - static_cast<std::ptrdiff_t>(first);
    const auto nearest =
        std::min_element(starts.begin() + static_cast<std::ptrdiff_t>(first) + 1, end, [&](Start a, Start b) {
          return map.board.distance(a.head, mirror) < map.board.distance(b.head, mirror);
        });
    std::iter_swap(nearest, end - 1);
  }
}

// Both games let a player turn before the first move, so a start may face a wall.
void face_open_ground(Map& map) {
  for (Start& start : map.starts) {
    for (int turns = 0; turns < 4 && !map.open(map.next(start.head, start.heading)); ++turns)
      start.heading = clockwise(start.heading);
  }
}

bool is_word(std::string_view row, std::string_view word) {
  row = trimmed(row);
  return std::equal(row.begin(), row.end(), word.begin(), word.end(),
                    [](char a, char b) { return (a | ' ') == b; });
}

}  // namespace

bool is_nibbles_level(const MapRows& file) {
  // The text form never has the same small letter twice, and the old Nibbles form is made of them.
  bool has_symbols = false;
  std::size_t letters = 0;
  for (const std::string& row : file.rows) {
    if (row.find_first_of("#01") != std::string::npos) return false;
    has_symbols |= as_letters(row) != row;
    letters += std::count_if(row.begin(), row.end(), [](char c) { return c >= 'a' && c <= 'l'; });
  }
  return has_symbols || letters >= kNibblesBoard.width;
}

Map read_nibbles_level(const MapRows& file) {
  constexpr std::size_t kMaxStarts = kMaxSeats;
  Map map{.board = kNibblesBoard, .exact_starts = true};
  std::vector<WarpMark> marks;
  int y = 0;
  for (int line = 0; line < std::ssize(file.rows); ++line) {
    const std::string row = as_letters(trimmed(file.rows[line]));
    if (row.empty()) continue;
    if (const std::size_t x = row.find_first_not_of(".+abcdefghijklmnoprstuvwxyzQRSTUVWXYZ");
        x != std::string::npos)
      throw file.error_at({static_cast<int>(x), line}, "this character is not part of a Nibbles level");
    if (std::ssize(row) != map.board.width) {
      throw file.error_at(
          {std::min(static_cast<int>(row.size()), map.board.width), line},
          "a Nibbles level has 92 cells in a row, and this row has " + std::to_string(row.size()));
    }
    for (Cell cell{0, y}; cell.x < map.board.width; ++cell.x) {
      const char mark = row[cell.x];
      map.ground.push_back(mark >= 'b' && mark <= 'l' ? Ground::Wall : Ground::Open);
      if (const std::size_t d = kNibblesStarts.find(mark);
          d != std::string_view::npos && map.starts.size() < kMaxStarts)
        map.starts.push_back({cell, kDirections[d]});
      if (mark >= 'r' || (mark >= 'Q' && mark <= 'Z')) marks.push_back({mark, cell});
    }
    ++y;
  }
  if (y != map.board.height)
    throw file.error_at({0, y}, "a Nibbles level has 66 rows, and this has " + std::to_string(y));
  add_warps(map, marks, kNibblesMouthSide, file);
  face_open_ground(map);
  pair_starts(map);
  find_reachable_cells(map, file);
  return map;
}

bool is_nsnake_level(const MapRows& file) {
  return std::any_of(file.rows.begin(), file.rows.end(),
                     [](const std::string& row) { return is_word(row, "start"); });
}

Map read_nsnake_level(const MapRows& file) {
  int line = 0;
  while (!is_word(file.rows[line], "start")) ++line;
  const int first_line = file.first_line + line + 1;
  Map map{.starts = {{{1, 1}}}, .exact_starts = true, .has_border_wall = true};
  for (++line; line == std::ssize(file.rows) || !is_word(file.rows[line], "end"); ++line) {
    if (line == std::ssize(file.rows))
      throw file.error_at({0, line}, "an nSnake level needs a line 'end' after its grid");
    const std::string_view row = trimmed(file.rows[line]);
    if (row.empty()) continue;
    if (map.board.height == 0) map.board.width = static_cast<int>(row.size());
    if (std::ssize(row) != map.board.width) {
      throw file.error_at({0, line}, "this row has " + std::to_string(row.size()) +
                                         " cells, but the first has " + std::to_string(map.board.width));
    }
    if (map.board.width > kMaxSide || map.board.height == kMaxSide)
      throw file.error_at({0, line}, "a map is at most 256 by 256");
    for (const char mark : row) map.ground.push_back(mark == '#' ? Ground::Wall : Ground::Open);
    if (const std::size_t x = row.rfind('@'); x != std::string_view::npos)
      map.starts.front().head = {static_cast<int>(x), map.board.height};
    ++map.board.height;
  }
  if (std::min(map.board.width, map.board.height) < kMinSide)
    throw MapError(first_line, 1, "no room to start: a map is at least 5 by 5");
  face_open_ground(map);
  const Cell start = map.starts.front().head;
  map.has_border_wall =
      start.x > 0 && start.y > 0 && start.x < map.board.width - 1 && start.y < map.board.height - 1;
  find_reachable_cells(map, MapRows{.first_line = first_line});
  if (!map.has_border_wall || std::min(map.board.width, map.board.height) < kMinSide + 2) return map;
  // nSnake leaves wrapping to the player. It is the default here for levels whose rooms are only joined by
  // it.
  Map wrapped = with_wrap_switched(map);
  return wrapped.reachable_cells > map.reachable_cells ? wrapped : map;
}

}  // namespace snakepit
