#include "client/gui/screens/painter.hpp"

#include "common/base/text.hpp"

namespace snakepit::client::gui {
namespace {

constexpr TextStyle kKeyName{13, kInk, Weight::Bold};
constexpr float kKeyPadding = 7;

// In steps, so that dragging the window's corner does not ask for glyphs in every size.
float scale_for(Rect window) {
  const float fitting = std::min(window.width / kBaseWindowSize.x, window.height / kBaseWindowSize.y);
  return std::max(0.25F, std::floor(fitting * 16) / 16);
}

}  // namespace

Painter::Painter(Canvas& canvas, Elapsed clock)
    : canvas_(canvas), clock_(clock), scale_(scale_for(canvas.bounds())) {}

Rect Painter::pixels(Rect area) const {
  return {std::round(area.x * scale_), std::round(area.y * scale_), std::round(area.width * scale_),
          std::round(area.height * scale_)};
}

TextStyle Painter::scaled(TextStyle type) const {
  type.size *= scale_;
  type.max_width *= scale_;
  return type;
}

float Painter::text(std::string_view words, Vec anchor, TextStyle type) const {
  return canvas_.text(words, pixel(anchor), scaled(type)) / scale_;
}

void Painter::name(std::string_view words, const std::vector<std::string_view>& others, Vec anchor,
                   TextStyle type) const {
  const TextStyle unlimited{.size = type.size, .weight = type.weight};
  std::string shown(words);
  for (int columns = columns_of(words) - 1; columns > 1 && width_of(shown, unlimited) > type.max_width;
       --columns)
    shown = shortened(words, columns, others);
  text(shown, anchor, type);
}

float Painter::width_of(std::string_view words, TextStyle type) const {
  return canvas_.width_of(words, scaled(type)) / scale_;
}

std::vector<std::string_view> Painter::wrap(std::string_view words, TextStyle type) const {
  return canvas_.wrap(words, scaled(type));
}

void Painter::outline(Rect area, float radius, Colour colour) const {
  canvas_.outline(pixels(area), radius * scale_, 1.5F * scale_, colour);
}

void Painter::panel(Rect area, float opacity) const {
  box(area, 16, kPanel.faded(0.95F * opacity));
  outline(area, 16, kRaised.faded(opacity));
}

void Painter::field(Rect area, std::string_view words, bool selected) const {
  constexpr TextStyle kTyped{18, kInk};
  box(area, 7, kBackground);
  canvas_.clip(pixels(area.inset(3)));
  const float width = width_of(words, kTyped);
  const float start = std::min(area.x + 10, area.right() - 12 - width);
  text(words, {start, area.centre().y}, kTyped);
  if (selected && std::fmod(seconds(), 1.F) < 0.6F)
    box({start + width + 1, area.y + 5, 2, area.height - 10}, 1, kInk);
  canvas_.clip(canvas_.bounds());
}

float Painter::keycap(std::string_view keys, Vec left) const {
  const float width = std::max(22.F, width_of(keys, kKeyName) + 2 * kKeyPadding);
  box({left.x, left.y - 9, width, 22}, 6, blend(kRaised, kBlack, 0.4F));
  box({left.x, left.y - 11, width, 22}, 6, blend(kRaised, kWhite, 0.06F));
  text(keys, {left.x + width / 2, left.y}, {kKeyName.size, kKeyName.colour, kKeyName.weight, Align::Centre});
  return width;
}

std::vector<Rect> Painter::hints(std::span<const KeyHint> all) const {
  constexpr TextStyle kAction{14, kDimInk};
  Vec pen{22, bounds().bottom() - kHintsHeight / 2 - 2};
  std::vector<Rect> places;
  for (const KeyHint& hint : all) {
    const float left = pen.x;
    if (pen.x + width_of(hint.keys, kKeyName) + width_of(hint.action, kAction) + 30 > bounds().right()) break;
    pen.x += keycap(hint.keys, pen) + 6;
    pen.x += text(hint.action, pen, kAction) + 18;
    places.push_back(pixels({left - 9, pen.y - kHintsHeight / 2, pen.x - left, kHintsHeight}));
  }
  return places;
}

void Painter::toast(std::string_view words, Vec centre, float size, Colour ink, Colour ground) const {
  const TextStyle type{size, ink, Weight::Bold, Align::Centre, bounds().width - 120};
  const std::vector<std::string_view> lines = wrap(words, type);
  float width = 0;
  for (const std::string_view line : lines) width = std::max(width, width_of(line, type));
  const float pitch = size * 1.3F;
  const Rect area =
      around(centre, {width + 2 * size, pitch * static_cast<float>(lines.size()) + 0.7F * size});
  box(area, size, ground);
  Vec pen{centre.x, area.y + size};
  for (const std::string_view line : lines) {
    text(line, pen, type);
    pen.y += pitch;
  }
}

}  // namespace snakepit::client::gui
