#include "client/gui/paint/things.hpp"

namespace snakepit::client::gui {
namespace {

// Draws in cell units around a centre.
struct Easel {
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

void paint_fruit(const Easel& easel, Colour colour) {
  easel.line({0, -0.2F}, {-0.04F, -0.4F}, 0.07F, {128, 88, 52});
  easel.disc(0, 0.05F, 0.35F, colour, Shape::Ball);
  easel.canvas.oval(easel.at(0.15F, -0.35F), unit({2, -1}), Vec{0.16F, 0.08F} * easel.size, {120, 215, 100});
}

void paint_gem(const Easel& easel, Colour colour, float phase) {
  const auto facet = [&](float y, float half, Colour shade) {
    easel.canvas.tilted_box(easel.at(0, y), kDiagonal, Vec{half, half} * easel.size, 0.04F * easel.size,
                            shade);
  };
  facet(0, 0.33F, blend(colour, {20, 70, 170}, 0.5F));
  facet(-0.05F, 0.25F, colour);
  facet(-0.1F, 0.13F, blend(colour, kWhite, 0.7F));
  const float glint = 0.12F + 0.08F * std::sin(phase * 2 * kPi);
  easel.line({0.24F - glint, -0.26F}, {0.24F + glint, -0.26F}, 0.05F, kWhite);
  easel.line({0.24F, -0.26F - glint}, {0.24F, -0.26F + glint}, 0.05F, kWhite);
}

void paint_skull(const Easel& easel, Colour colour) {
  easel.line({-0.34F, -0.28F}, {0.34F, 0.34F}, 0.12F, kInk);
  easel.line({0.34F, -0.28F}, {-0.34F, 0.34F}, 0.12F, kInk);
  easel.canvas.box(around(easel.at(0, 0.2F), Vec{0.32F, 0.3F} * easel.size), 0.07F * easel.size, colour);
  easel.disc(0, -0.06F, 0.3F, colour);
  for (const float x : {-0.12F, 0.12F}) easel.disc(x, -0.02F, 0.09F, kNight);
}

void paint_flute(const Easel& easel, Colour colour) {
  easel.line({-0.33F, 0.33F}, {0.33F, -0.33F}, 0.2F, colour);
  easel.disc(0.15F, -0.15F, 0.21F, {238, 170, 80}, Shape::Ball);
  for (const float x : {-0.08F, -0.19F, -0.3F}) easel.disc(x, -x, 0.045F, kNight);
}

void paint_rune(const Easel& easel, Colour colour) {
  easel.canvas.ring(easel.centre, 0.38F * easel.size, 0.07F * easel.size, colour);
  easel.line({0, -0.2F}, {0, 0.21F}, 0.08F, kWhite);
  for (const float x : {-0.15F, 0.15F}) easel.line({0, 0.02F}, {x, -0.14F}, 0.07F, kWhite);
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
  const Easel easel{canvas, centre, size};
  const Colour colour = colour_of(item);
  switch (item) {
    case Item::None: return;
    case Item::Fruit: return paint_fruit(easel, colour);
    case Item::Gem: return paint_gem(easel, colour, phase);
    case Item::Poison: return paint_skull(easel, colour);
    case Item::Flute: return paint_flute(easel, colour);
    case Item::Rune: return paint_rune(easel, colour);
  }
  easel.disc(0, 0, 0.3F, colour, Shape::Ball);
}

}  // namespace snakepit::client::gui
