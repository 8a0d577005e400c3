#include "client/terminal/draw_menu.hpp"

#include <fmt/format.h>

#include <numeric>

#include "client/ui/legend.hpp"
#include "client/ui/scene_text.hpp"

namespace snakepit::client::tui {
namespace {

constexpr int kFieldColumns = 44;
constexpr int kLabelColumns = 19;
constexpr int kColumnGap = 2;
constexpr int kSwatchColumns = 3;

constexpr std::array<std::string_view, 5> kLogo{
    "##@ #  # ### #  # ### ###  *  ###",  //
    "#   ## # # # # #  #   # #      # ",  //
    "### # ## ### ##   ##  ###  #   # ",  //
    "  # #  # # # # #  #   #    #   # ",  //
    "### #  # # # #  # ### #    #   # ",
};

// Each column's width, with its gap. The widest shrink until all fit.
std::vector<int> table_columns(const Menu& menu, int limit) {
  std::vector<int> widths;
  for (const Row& row : menu.rows) {
    if (!row.in_table()) continue;
    widths.resize(std::max(widths.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      widths[i] = std::max(widths[i], shown_width(row.cells[i]) + kColumnGap);
    }
  }
  if (widths.empty()) return widths;
  int total = std::accumulate(widths.begin(), widths.end(), 0);
  for (; total > limit; --total) --*std::max_element(widths.begin(), widths.end());
  for (std::size_t i = 0; total < std::min(kFieldColumns - 2, limit); ++total) ++widths[i++ % widths.size()];
  return widths;
}

// A field that is too long shows its end, where the caret is.
std::string field_text(const Row& row, bool selected, int columns, Theme theme) {
  std::string text = row.cells.back();
  if (row.kind == Row::Kind::Choice)
    return fmt::format("{} {} {}", theme.pick("‹", "<"), text, theme.pick("›", ">"));
  if (row.kind != Row::Kind::Text || !selected) return text;
  text += '_';
  while (shown_width(text) > std::max(columns, 1)) {
    do text.erase(0, 1);
    while ((text.front() & 0xc0) == 0x80);
  }
  return text;
}

void draw_row(Canvas& canvas, const Menu& menu, const Row& row, bool selected, Rect line,
              const std::vector<int>& columns, int indent, Theme theme) {
  const Style style = selected           ? Style{kGreen, kPaper, true, true}
                      : row.yours        ? Style{kGold, kPaper, true}
                      : row.selectable() ? Style{}
                                         : Style{kFaint};
  if (row.kind == Row::Kind::Note) return canvas.write_centred(line, line.y, row.cells.front(), style);
  const int wanted =
      row.in_table() ? std::accumulate(columns.begin(), columns.end(), 2 + indent) : kFieldColumns;
  const int width = std::min(wanted, line.width);
  const Rect bar{line.x + (line.width - width) / 2, line.y, width, 1};
  canvas.fill(bar, " ", style);
  if (selected) canvas.write(bar.x, bar.y, theme.pick("▸", ">"), style);
  int x = bar.x + 2;
  if (row.in_table()) {
    if (row.swatch) draw_swatch(canvas, x, bar.y, *row.swatch, theme);
    x += indent;
    for (std::size_t i = 0; i < row.cells.size(); x += columns[i++]) {
      const int room = columns[i] - 1;
      const bool cut = row.kind == Row::Kind::Record && shown_width(row.cells[i]) > room;
      canvas.write(x, bar.y, cut ? shortened(row.cells[i], room, column_of(menu.rows, i)) : row.cells[i],
                   style, room);
    }
    return;
  }
  canvas.write(x, bar.y, row.cells.front(), style, bar.right() - x);
  if (row.cells.size() < 2) return;
  x += std::min(kLabelColumns, bar.width / 2);
  const bool plain = row.cells.back() == "default" || row.cells.back() == "off";
  canvas.write(x, bar.y, field_text(row, selected, bar.right() - x, theme),
               selected ? style : Style{plain ? kFaint : kGold}, bar.right() - x);
  for (int i = 1; row.swatch && i <= 3; ++i)
    draw_swatch(canvas, bar.right() - 1 - 2 * i, bar.y, *row.swatch, theme);
}

void draw_keys(Canvas& canvas, const std::vector<KeyHint>& keys, Rect space) {
  int key_columns = 0;
  for (const KeyHint& key : keys) key_columns = std::max(key_columns, shown_width(key.keys) + kColumnGap);
  int y = space.y;
  for (const KeyHint& key : keys) {
    if (y >= space.bottom()) return;
    canvas.write(space.x, y, key.keys, {kGold, kPaper, true});
    canvas.write(space.x + key_columns, y++, key.action, {}, space.width - key_columns);
  }
  for (const char* advice : {"Eat to grow. Hit nothing. When heads meet, the longer snake lives.",
                             "In naga, the charmer holds your turns: when warned, face open ground."}) {
    ++y;
    for (const std::string& line : wrapped(advice, space.width)) {
      if (y < space.bottom()) canvas.write(space.x, y++, line, {kFaint}, space.width);
    }
  }
}

void draw_legend(Canvas& canvas, Rect space, Theme theme) {
  int y = space.y;
  const auto entry = [&](const std::vector<Look>& looks, std::string_view name, std::string_view meaning) {
    if (y >= space.bottom()) return;
    int x = space.x + 4 - 2 * static_cast<int>(looks.size());
    for (const Look& look : looks) x = canvas.write(x, y, look.text, look.style);
    canvas.write(space.x + 5, y, name, {kWhite, kPaper, true});
    canvas.write(space.x + 13, y++, meaning, {});
  };
  const auto snake = [&](SnakeStyle look, std::string_view name, std::string_view meaning) {
    entry({body_look(look, 1, theme), head_look(look, Direction::Right, theme)}, name, meaning);
  };
  const auto edge = [&](Edge kind, std::string_view meaning) {
    const std::string text(edge_text(kind, Direction::Up, theme));
    entry({{text + text, edge_style(kind)}}, "edge", meaning);
  };
  snake({{.own = true}}, "you", "");
  snake({{1, numbered_look(1)}}, "rival", "");
  snake({{2, numbered_look(2)}, true}, "away", "a pilot steers it");
  for (const Item item : legend_kinds<Item>()) entry({look_of(item, theme)}, name_of(item), legend_of(item));
  for (const Ground ground : legend_kinds<Ground>())
    entry({look_of(ground, theme)}, name_of(ground), legend_of(ground));
  edge(Edge::Wall, "kills");
  edge(Edge::Wraps, "leads to the other side");
  edge(Edge::GoesOn, "more board; ** is food");
  entry({fatal_look(true)}, "death", "where it happened");
}

}  // namespace

void draw_rows(Canvas& canvas, const Menu& menu, Rect space, Theme theme) {
  // A blank line, which is null here, sets a table or a note apart.
  std::vector<const Row*> lines;
  int selected = 0;
  for (const Row& row : menu.rows) {
    if (!row.selectable() && !lines.empty()) lines.push_back(nullptr);
    if (&row == &menu.rows[menu.selected]) selected = static_cast<int>(lines.size());
    lines.push_back(&row);
  }
  const int count = static_cast<int>(lines.size());
  const int height = std::min(space.height > 5 ? space.height - 2 : space.height, count);
  if (height <= 0) return;
  const int top = std::clamp(std::min(selected + 2 - height, selected), 0, count - height);
  const bool swatches =
      std::any_of(menu.rows.begin(), menu.rows.end(), [](const Row& row) { return row.swatch; });
  const int indent = swatches ? kSwatchColumns : 0;
  const std::vector<int> columns = table_columns(menu, std::max(space.width - 4 - indent, 0));
  for (int i = 0; i < height; ++i) {
    const Row* row = lines[top + i];
    if (row == nullptr) continue;
    draw_row(canvas, menu, *row, top + i == selected && row->selectable(),
             {space.x, space.y + i, space.width, 1}, columns, indent, theme);
  }
  if (space.height <= 5) return;
  if (top + height < count)
    canvas.write_centred(space, space.y + height, theme.pick("▾ more", "v more"), {kFaint});
  int y = space.y + height;
  for (const std::string& line : wrapped(menu.rows[menu.selected].detail, space.width - 2)) {
    if (++y < space.bottom()) canvas.write_centred(space, y, line, {kFaint});
  }
}

int draw_logo(Canvas& canvas, Theme theme) {
  const int width = 2 * static_cast<int>(kLogo[0].size());
  const Rect screen = canvas.area();
  if (screen.width < width || screen.height < 22) return draw_heading(canvas, "S N A K E P I T");
  constexpr std::array<Colour, 5> kGreens{120, 83, 77, 71, 65};
  const int top = 1 + (screen.height - 22) / 5;
  for (std::size_t y = 0; y < kLogo.size(); ++y) {
    for (std::size_t x = 0; x < kLogo[y].size(); ++x) {
      const char pixel = kLogo[y][x];
      if (pixel == ' ') continue;
      const Look look = pixel == '@'   ? head_look({{.own = true}}, Direction::Right, theme)
                        : pixel == '*' ? look_of(Item::Fruit, theme)
                                       : Look{"  ", {kGreens[y], kPaper, false, true}};
      canvas.write((screen.width - width) / 2 + 2 * static_cast<int>(x), top + static_cast<int>(y), look.text,
                   look.style);
    }
  }
  return top + static_cast<int>(kLogo.size()) + 1;
}

int draw_heading(Canvas& canvas, std::string_view title) {
  const int margin = canvas.area().height >= 16 ? 1 : 0;
  canvas.write_centred(canvas.area(), margin, title, {kGreen, kPaper, true});
  return 1 + 2 * margin;
}

int draw_podium(Canvas& canvas, const std::vector<PodiumStep>& podium, int top, Theme theme) {
  constexpr int kStepColumns = 22;
  constexpr int kPodiumRows = 4;
  constexpr std::array<int, 3> kSides{0, -1, 1};
  constexpr std::array<Colour, 3> kMedals{kGold, 250, 173};
  const int width = std::min(kStepColumns, canvas.area().width / 3);
  for (std::size_t i = 0; i < podium.size(); ++i) {
    const PodiumStep& step = podium[i];
    const int y = top + step.place - 1;
    const Rect block{(canvas.area().width - width) / 2 + kSides[i] * width, y + 1, width,
                     top + kPodiumRows - y - 1};
    const Style style{kMedals[step.place - 1], kPaper, true, true};
    canvas.write_centred(block, y, step.name, {snake_colour(step.swatch.look), kPaper, true});
    canvas.fill(block, " ", style);
    canvas.write_centred(block, block.y,
                         fmt::format("{}{} {}", ordinal(step.place), theme.pick(" ·", ","), step.points),
                         style);
  }
  return podium.empty() ? top : top + kPodiumRows;
}

void draw_help(Canvas& canvas, const std::vector<KeyHint>& keys, Rect space, Theme theme) {
  constexpr int kKeyColumns = 36;
  constexpr int kBothColumns = 78;
  const int x = std::max((space.width - kBothColumns) / 2, 0);
  draw_keys(canvas, keys, {x, space.y, kKeyColumns, space.height});
  draw_legend(canvas, {x + kKeyColumns + 3, space.y, kBothColumns - kKeyColumns - 3, space.height}, theme);
}

}  // namespace snakepit::client::tui
