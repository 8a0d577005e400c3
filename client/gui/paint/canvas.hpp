// A frame as a list of quads, in pixels. One shader gives each its shape, so edges are smooth at any size and
// the whole frame takes a handful of draw calls.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/gui/motion/colour.hpp"
#include "client/gui/paint/fonts.hpp"

namespace snakepit::client::gui {

// The shader in client/gui/renderer.cpp knows these by number.
enum class Shape : std::uint8_t {
  Flat,
  Glyph,    // uv: in the glyph atlas.
  Round,    // The next four: uv in corner radii from the centre; extra is half the size of the straight part.
  Glow,     // Fades toward the edge.
  Ball,     // Lit from the top left.
  Ring,     // Hollow inside the fraction that is added to the shape's number.
  Checker,  // uv: cells.
  Stripes,  // uv: cells.
  Skin,     // uv: cells across and along. extra: the pattern, plus 8 for a white rim; the half width.
};

struct Vertex {
  Vec at;
  Vec uv;
  Vec extra;
  float shape;
  Colour colour;
};

using Quad = std::array<Vertex, 4>;  // In order round its edge.

// The quads from `first` up to the next layer's.
struct Layer {
  std::size_t first = 0;
  Rect clip;
};

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
  float size = 16;
  Colour colour = kWhite;
  Weight weight = Weight::Regular;
  Align align = Align::Left;
  float max_width = 1e6F;  // Longer text ends in an ellipsis.
};

class Canvas {
 public:
  explicit Canvas(Fonts& fonts) : fonts_(fonts) {}

  void begin(Vec size, Colour background);
  Rect bounds() const { return bounds_; }
  // For all that follows.
  void clip(Rect area) { layers_.push_back({quads_.size(), overlap(area, bounds_)}); }

  void add(const Quad& quad) { quads_.push_back(quad); }
  void fill(Rect area, Colour colour) { fade(area, colour, colour); }
  void fade(Rect area, Colour left, Colour right);
  void pattern(Rect area, Rect cells, Shape shape, Colour colour);
  void box(Rect area, float radius, Colour colour, Shape shape = Shape::Round);
  void outline(Rect area, float radius, float thickness, Colour colour);
  void disc(Vec centre, float radius, Colour colour, Shape shape = Shape::Round);
  void ring(Vec centre, float radius, float thickness, Colour colour);
  // These two are turned so that their x runs along `axis`, a unit vector.
  void tilted_box(Vec centre, Vec axis, Vec half_size, float radius, Colour colour,
                  Shape shape = Shape::Round);
  void oval(Vec centre, Vec axis, Vec radii, Colour colour, Shape shape = Shape::Round);
  void line(Vec from, Vec to, float thickness, Colour colour);
  void chevron(Vec tip, Vec pointing, float size, Colour colour);

  // `anchor` is at half the height of a capital. Returns the width.
  float text(std::string_view words, Vec anchor, const TextStyle& type);
  float width_of(std::string_view words, const TextStyle& type);
  // Breaks at spaces into lines that fit type.max_width.
  std::vector<std::string_view> wrap(std::string_view words, const TextStyle& type);

  Colour background() const { return background_; }
  const std::vector<Quad>& quads() const { return quads_; }
  const std::vector<Layer>& layers() const { return layers_; }

 private:
  void rounded(Vec centre, Vec axis, Vec half_size, Vec radii, float shape, Colour colour);
  void mapped(Rect area, Rect uv, Shape shape, Colour left, Colour right);
  float set_line(std::string_view words, const TextStyle& type);

  Fonts& fonts_;
  Rect bounds_;
  Colour background_;
  std::vector<Quad> quads_;
  std::vector<Layer> layers_;
  std::vector<const Glyph*> line_;
};

}  // namespace snakepit::client::gui
