#include "client/gui/paint/canvas.hpp"

#include <utf8proc.h>

namespace snakepit::client::gui {
namespace {

constexpr Vec kLevel{1, 0};

constexpr float number_of(Shape shape) { return static_cast<float>(shape); }

}  // namespace

void Canvas::begin(Vec size, Colour background) {
  fonts_.clear_if_full();
  bounds_ = {0, 0, size.x, size.y};
  background_ = background;
  quads_.clear();
  layers_.assign(1, {0, bounds_});
}

void Canvas::mapped(Rect area, Rect uv, Shape shape, Colour left, Colour right) {
  const float number = number_of(shape);
  add({{{{area.x, area.y}, {uv.x, uv.y}, {}, number, left},
        {{area.x, area.bottom()}, {uv.x, uv.bottom()}, {}, number, left},
        {{area.right(), area.bottom()}, {uv.right(), uv.bottom()}, {}, number, right},
        {{area.right(), area.y}, {uv.right(), uv.y}, {}, number, right}}});
}

void Canvas::fade(Rect area, Colour left, Colour right) { mapped(area, {}, Shape::Flat, left, right); }

void Canvas::pattern(Rect area, Rect cells, Shape shape, Colour colour) {
  mapped(area, cells, shape, colour, colour);
}

void Canvas::rounded(Vec centre, Vec axis, Vec half_size, Vec radii, float shape, Colour colour) {
  if (radii.x <= 0 || radii.y <= 0) return;
  const Vec reach = half_size + Vec{1, 1};  // A pixel for the soft edge.
  const Vec straight{half_size.x / radii.x - 1, half_size.y / radii.y - 1};
  const auto corner = [&](float x, float y) {
    return Vertex{
        centre + axis * x + right_of(axis) * y, {x / radii.x, y / radii.y}, straight, shape, colour};
  };
  add({corner(-reach.x, -reach.y), corner(-reach.x, reach.y), corner(reach.x, reach.y),
       corner(reach.x, -reach.y)});
}

void Canvas::tilted_box(Vec centre, Vec axis, Vec half_size, float radius, Colour colour, Shape shape) {
  const float fitted = std::min({radius, half_size.x, half_size.y});
  rounded(centre, axis, half_size, {fitted, fitted}, number_of(shape), colour);
}

void Canvas::oval(Vec centre, Vec axis, Vec radii, Colour colour, Shape shape) {
  rounded(centre, axis, radii, radii, number_of(shape), colour);
}

void Canvas::box(Rect area, float radius, Colour colour, Shape shape) {
  tilted_box(area.centre(), kLevel, area.size() * 0.5F, radius, colour, shape);
}

void Canvas::outline(Rect area, float radius, float thickness, Colour colour) {
  const float fitted = std::min({radius, area.width / 2, area.height / 2});
  const float hollow = std::clamp(1 - thickness / std::max(fitted, 1.F), 0.01F, 0.99F);
  rounded(area.centre(), kLevel, area.size() * 0.5F, {fitted, fitted}, number_of(Shape::Ring) + hollow,
          colour);
}

void Canvas::disc(Vec centre, float radius, Colour colour, Shape shape) {
  oval(centre, kLevel, {radius, radius}, colour, shape);
}

void Canvas::ring(Vec centre, float radius, float thickness, Colour colour) {
  outline(around(centre, {2 * radius, 2 * radius}), radius, thickness, colour);
}

void Canvas::line(Vec from, Vec to, float thickness, Colour colour) {
  tilted_box((from + to) * 0.5F, unit(to - from), {(length(to - from) + thickness) / 2, thickness / 2},
             thickness, colour);
}

void Canvas::chevron(Vec tip, Vec pointing, float size, Colour colour) {
  for (const float side : {-1.F, 1.F})
    line(tip, tip + (right_of(pointing) * side - pointing) * size, size * 0.45F, colour);
}

// Fills line_ with the glyphs that fit, and returns their width.
float Canvas::set_line(std::string_view words, const TextStyle& type) {
  const auto glyph = [&](char32_t character) {
    return &fonts_.glyph(character, static_cast<int>(std::lround(type.size)), type.weight);
  };
  line_.clear();
  float width = 0;
  while (!words.empty() && width <= type.max_width) {
    utf8proc_int32_t character = 0;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(words.data()),
                                        std::ssize(words), &character);
    words.remove_prefix(bytes > 0 ? bytes : 1);
    if (bytes > 0 && utf8proc_get_property(character)->ignorable) continue;
    line_.push_back(glyph(bytes > 0 ? character : U'?'));
    width += line_.back()->advance;
  }
  if (width <= type.max_width) return width;
  const Glyph* ellipsis = glyph(U'…');
  for (; !line_.empty() && width + ellipsis->advance > type.max_width; line_.pop_back())
    width -= line_.back()->advance;
  line_.push_back(ellipsis);
  return width + ellipsis->advance;
}

float Canvas::width_of(std::string_view words, const TextStyle& type) { return set_line(words, type); }

float Canvas::text(std::string_view words, Vec anchor, const TextStyle& type) {
  constexpr float kTexel = 1.F / Fonts::kAtlasSide;
  const float width = set_line(words, type);
  const float before = type.align == Align::Left ? 0 : type.align == Align::Centre ? width / 2 : width;
  Vec pen{std::round(anchor.x - before), std::round(anchor.y + type.size * 0.35F)};
  for (const Glyph* glyph : line_) {
    const Rect& on = glyph->in_atlas;
    mapped({std::round(pen.x) + glyph->bearing.x, pen.y + glyph->bearing.y, on.width, on.height},
           {on.x * kTexel, on.y * kTexel, on.width * kTexel, on.height * kTexel}, Shape::Glyph, type.colour,
           type.colour);
    pen.x += glyph->advance;
  }
  return width;
}

std::vector<std::string_view> Canvas::wrap(std::string_view words, const TextStyle& type) {
  const TextStyle unlimited{.size = type.size, .weight = type.weight};
  std::vector<std::string_view> lines;
  while (!words.empty()) {
    std::size_t end = std::min(words.find(' '), words.size());
    while (end < words.size()) {
      const std::size_t further = std::min(words.find(' ', end + 1), words.size());
      if (width_of(words.substr(0, further), unlimited) > type.max_width) break;
      end = further;
    }
    lines.push_back(words.substr(0, end));
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return lines;
}

}  // namespace snakepit::client::gui
