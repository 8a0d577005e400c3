#include "client/terminal/canvas.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cwchar>

#include "common/base/text.hpp"

namespace snakepit::client::tui {
namespace {

// Terminals disagree on how wide these make an emoji, so they are left out and its parts stand alone.
bool reshapes_emoji(char32_t c) {
  const bool joiner = c == 0x200c || c == 0x200d;
  const bool selector = (c >= 0xfe00 && c <= 0xfe0f) || (c >= 0xe0000 && c <= 0xe01ef);
  const bool skin_tone = c >= 0x1f3fb && c <= 0x1f3ff;
  return joiner || selector || skin_tone || c == 0x20e3;
}

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &c);
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
    if (reshapes_emoji(static_cast<char32_t>(c))) continue;
    const int columns = c > 0 ? wcwidth(c) : -1;
    if (columns != 0) {
      glyphs.push_back({{columns > 0 ? c : L'?'}, std::max(columns, 1)});
    } else if (!glyphs.empty()) {
      auto& characters = glyphs.back().characters;
      auto* free = std::find(characters.begin(), characters.end() - 1, 0);
      if (free != characters.end() - 1) *free = c;
    }
  }
  return glyphs;
}

}  // namespace

Canvas::Canvas(int width, int height)
    : area_{0, 0, std::max(width, 0), std::max(height, 0)}, glyphs_(index(0, area_.height)) {}

int Canvas::write(int x, int y, std::string_view text, Style style, int limit) {
  const int end = x + limit;
  for (Glyph& glyph : glyphs_of(text)) {
    if (x + glyph.columns > end) break;
    glyph.style = style;
    put(x, y, glyph);
    x += glyph.columns;
  }
  return x;
}

void Canvas::write_centred(Rect within, int y, std::string_view text, Style style) {
  write(within.x + std::max(within.width - shown_width(text), 0) / 2, y, text, style, within.width);
}

void Canvas::fill(Rect rect, std::string_view character, Style style) {
  Glyph glyph = glyphs_of(character).at(0);
  glyph.style = style;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) put(x, y, glyph);
  }
}

void Canvas::put(int x, int y, const Glyph& glyph) {
  const int last = x + glyph.columns - 1;
  if (!area_.contains(x, y) || !area_.contains(last, y)) return;
  // Half of a wide character cannot stay.
  if (at(x, y).columns == 0) glyphs_[index(x - 1, y)] = {.style = at(x, y).style};
  if (at(last, y).columns == 2) glyphs_[index(last + 1, y)] = {.style = at(last, y).style};
  glyphs_[index(last, y)] = {.columns = 0, .style = glyph.style};
  glyphs_[index(x, y)] = glyph;
}

int shown_width(std::string_view text) {
  int columns = 0;
  for (const Glyph& glyph : glyphs_of(text)) columns += glyph.columns;
  return columns;
}

std::vector<std::string> wrapped(std::string_view text, int columns) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    // Two columns hold any one character, so each pass takes something.
    const std::string_view word = clip_to_columns(text.substr(0, text.find(' ')), std::max(columns, 2));
    text.remove_prefix(word.size());
    if (text.starts_with(' ')) text.remove_prefix(1);
    if (lines.empty() || shown_width(lines.back()) + 1 + shown_width(word) > columns) {
      lines.emplace_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

}  // namespace snakepit::client::tui
