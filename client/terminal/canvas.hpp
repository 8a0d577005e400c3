// A screenful of styled characters. All drawing goes here, clipped, and only Terminal knows curses.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace snakepit::client::tui {

// One of xterm's 256.
using Colour = std::uint8_t;
constexpr Colour kInk = 252;
constexpr Colour kPaper = 233;

// With fewer colours `paper` is lost, and with none `ink` is too. Bold and reverse always show.
struct Style {
  Colour ink = kInk;
  Colour paper = kPaper;
  bool bold = false;
  bool reverse = false;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(int column, int row) const {
    return column >= x && column < right() && row >= y && row < bottom();
  }
  Rect inset(int columns, int rows) const {
    return {x + columns, y + rows, width - 2 * columns, height - 2 * rows};
  }
};

struct Glyph {
  std::array<wchar_t, 4> characters{L' '};  // One and its accents, ended by a zero.
  int columns = 1;                          // 0 for the right half of a wide one.
  Style style;
};

class Canvas {
 public:
  Canvas(int width, int height);

  Rect area() const { return area_; }
  const Glyph& at(int x, int y) const { return glyphs_[index(x, y)]; }

  // Writes at most `limit` columns of UTF-8, and returns the column after them.
  int write(int x, int y, std::string_view text, Style style, int limit = 1 << 16);
  void write_centred(Rect within, int y, std::string_view text, Style style);
  void fill(Rect rect, std::string_view character, Style style);

 private:
  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * area_.width + x; }
  void put(int x, int y, const Glyph& glyph);

  Rect area_;
  std::vector<Glyph> glyphs_;
};

// The columns that Canvas::write takes. They depend on the locale: what it cannot show is one '?'.
int shown_width(std::string_view text);

// Lines of at most `columns`, broken at spaces, and inside a word only if no line could hold it.
std::vector<std::string> wrapped(std::string_view text, int columns);

}  // namespace snakepit::client::tui
