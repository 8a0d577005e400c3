#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

// Draws in cell units around a centre.
struct CellPainter {
  Canvas& canvas;
  Vec centre;
  float size;

  Vec at(float x, float y) const { return centre + Vec{x, y} * size; }
  void disc(float x, float y, float radius, Colour colour, Shape shape = Shape::Round) const {
    canvas.disc(at(x, y), radius * size, colour, shape);
  }
  void line(Vec from, Vec to, float thickness, Colour colour) const {
    canvas.line(at(from.x, from.y), at(to.x, to.y), thickness * size, colour);
  }
};

const Vec kDiagonal = unit({1, -1});

void paint_fruit(const CellPainter& pen, Colour colour) {
  pen.line({0, -0.2F}, {-0.04F, -0.4F}, 0.07F, {128, 88, 52});
  pen.disc(0, 0.05F, 0.35F, colour, Shape::Ball);
  pen.canvas.oval(pen.at(0.15F, -0.35F), unit({2, -1}), Vec{0.16F, 0.08F} * pen.size, {120, 215, 100});
}

void paint_gem(const CellPainter& pen, Colour colour, float phase) {
  const auto facet = [&](float y, float half, Colour shade) {
    pen.canvas.tilted_box(pen.at(0, y), kDiagonal, Vec{half, half} * pen.size, 0.04F * pen.size, shade);
  };
  facet(0, 0.33F, blend(colour, {20, 70, 170}, 0.5F));
  facet(-0.05F, 0.25F, colour);
  facet(-0.1F, 0.13F, blend(colour, kWhite, 0.7F));
  const float glint = 0.12F + 0.08F * std::sin(phase * 2 * kPi);
  pen.line({0.24F - glint, -0.26F}, {0.24F + glint, -0.26F}, 0.05F, kWhite);
  pen.line({0.24F, -0.26F - glint}, {0.24F, -0.26F + glint}, 0.05F, kWhite);
}

void paint_skull(const CellPainter& pen, Colour colour) {
  pen.line({-0.34F, -0.28F}, {0.34F, 0.34F}, 0.12F, kInk);
  pen.line({0.34F, -0.28F}, {-0.34F, 0.34F}, 0.12F, kInk);
  pen.canvas.box(around(pen.at(0, 0.2F), Vec{0.32F, 0.3F} * pen.size), 0.07F * pen.size, colour);
  pen.disc(0, -0.06F, 0.3F, colour);
  for (const float x : {-0.12F, 0.12F}) pen.disc(x, -0.02F, 0.09F, kBackground);
}

void paint_flute(const CellPainter& pen, Colour colour) {
  pen.line({-0.33F, 0.33F}, {0.33F, -0.33F}, 0.2F, colour);
  pen.disc(0.15F, -0.15F, 0.21F, {238, 170, 80}, Shape::Ball);
  for (const float x : {-0.08F, -0.19F, -0.3F}) pen.disc(x, -x, 0.045F, kBackground);
}

void paint_rune(const CellPainter& pen, Colour colour) {
  pen.canvas.ring(pen.centre, 0.38F * pen.size, 0.07F * pen.size, colour);
  pen.line({0, -0.2F}, {0, 0.21F}, 0.08F, kWhite);
  for (const float x : {-0.15F, 0.15F}) pen.line({0, 0.02F}, {x, -0.14F}, 0.07F, kWhite);
}

}  // namespace

Colour colour_of(Item item) {
  switch (item) {
    case Item::None:
    case Item::Fruit: return {255, 84, 78};
    case Item::Gem: return {90, 225, 255};
    case Item::Poison: return {176, 235, 70};
    case Item::Flute: return {248, 220, 160};
    case Item::Rune: return kGold;
  }
  return kInk;
}

void paint_item(Canvas& canvas, Item item, Vec centre, float size, float phase) {
  const CellPainter pen{canvas, centre, size};
  const Colour colour = colour_of(item);
  switch (item) {
    case Item::None: return;
    case Item::Fruit: return paint_fruit(pen, colour);
    case Item::Gem: return paint_gem(pen, colour, phase);
    case Item::Poison: return paint_skull(pen, colour);
    case Item::Flute: return paint_flute(pen, colour);
    case Item::Rune: return paint_rune(pen, colour);
  }
  pen.disc(0, 0, 0.3F, colour, Shape::Ball);
}

}  // namespace snakepit::client::gui
