#include "client/gui/paint/minimap.hpp"

#include <gtest/gtest.h>

#include "tests/client/gui/fake_view.hpp"

namespace snakepit::client::gui {
namespace {

std::size_t minimap_quads(const View& view) {
  Fonts fonts;
  Canvas canvas(fonts);
  canvas.begin({800, 600}, kBlack);
  const Viewport viewport = Camera().aim({0, 0, 92, 66}, canvas.bounds(), {20, 20, 20}, Vec{5, 5}, {});
  paint_minimap(canvas, viewport, view, std::nullopt, 1);
  return canvas.quads().size();
}

TEST(Minimap, ShowsEachRunOfWallAndEachItem) {
  View view = empty_view({92, 66});
  const std::size_t empty = minimap_quads(view);
  for (int x = 80; x < 92; ++x) view.tiles[Cell{x, 60}].ground = Ground::Wall;
  EXPECT_EQ(minimap_quads(view), empty + 1);
  view.items.push_back({.cell = {70, 50}, .item = Item::Fruit});
  EXPECT_EQ(minimap_quads(view), empty + 2);
}

}  // namespace
}  // namespace snakepit::client::gui
