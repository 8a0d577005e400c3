// Draws common widgets on a Canvas, in points that scale with the window.
#pragma once

#include <span>

#include "client/gui/paint/canvas.hpp"
#include "client/gui/paint/palette.hpp"
#include "client/ui/menu.hpp"

namespace snakepit::client::gui {

// The window at one pixel to a point.
constexpr Vec kBaseWindowSize{1120, 680};
constexpr float kHintsHeight = 38;

class Painter {
 public:
  Painter(Canvas& canvas, Elapsed clock);

  Canvas& canvas() const { return canvas_; }
  float scale() const { return scale_; }
  float seconds() const { return clock_.count(); }
  Rect bounds() const { return {0, 0, canvas_.bounds().width / scale_, canvas_.bounds().height / scale_}; }
  Vec pixel(Vec point) const { return point * scale_; }
  Rect pixels(Rect area) const;

  float text(std::string_view words, Vec anchor, TextStyle type) const;
  // As text(), but a name that is too long is cut so that it can be told from `others`.
  void name(std::string_view words, const std::vector<std::string_view>& others, Vec anchor,
            TextStyle type) const;
  float width_of(std::string_view words, TextStyle type) const;
  std::vector<std::string_view> wrap(std::string_view words, TextStyle type) const;
  void box(Rect area, float radius, Colour colour) const {
    canvas_.box(pixels(area), radius * scale_, colour);
  }
  void outline(Rect area, float radius, Colour colour) const;
  void panel(Rect area, float opacity = 1) const;
  // A text field. It shows the end of the words, where the caret is.
  void field(Rect area, std::string_view words, bool selected) const;
  // A key's name in the shape of a key. Returns its width.
  float keycap(std::string_view keys, Vec left) const;
  // Along the bottom, as many as fit. Returns the pixels that each took.
  std::vector<Rect> hints(std::span<const KeyHint> all) const;
  // Centred on `centre`, as wide as its words need.
  void toast(std::string_view words, Vec centre, float size, Colour ink, Colour ground) const;

 private:
  TextStyle scaled(TextStyle type) const;

  Canvas& canvas_;
  Elapsed clock_;
  float scale_;
};

}  // namespace snakepit::client::gui
