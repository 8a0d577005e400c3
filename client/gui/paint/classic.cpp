#include "client/gui/paint/classic.hpp"

#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Colour kClassicGround{16, 30, 24};
constexpr Colour kClassicGrid{40, 64, 52};
constexpr float kFoodInset = 4;
constexpr float kSegmentInset = 2;

void paint_grid(Canvas& canvas, const Viewport& viewport, const Board& board, float pixel) {
  const Rect& frame = viewport.frame;
  canvas.fill(frame, kClassicGround);
  for (int x = 0; x < board.width; ++x) {
    canvas.fill({viewport.pixels({board.origin + x, 0}).x, frame.y, pixel, frame.height}, kClassicGrid);
  }
  for (int y = 0; y < board.height; ++y)
    canvas.fill({frame.x, viewport.pixels({0, y}).y, frame.width, pixel}, kClassicGrid);
}

}  // namespace

void paint_classic(Canvas& canvas, const Viewport& viewport, const View& view, std::optional<SeatId> own) {
  const float pixel = viewport.cell / kClassicCell;
  paint_grid(canvas, viewport, view.board, pixel);
  paint_terrain(canvas, viewport, view, Look::Classic);
  for (const PlacedItem& placed : view.items) {
    const Rect cell = viewport.pixels(placed.cell);
    if (placed.item == Item::Fruit) {
      canvas.fill(cell.inset(kFoodInset * pixel), kGold);
    } else {
      paint_item(canvas, placed.item, cell.centre(), viewport.cell, 0);
    }
  }
  const Rect seen = viewport.seen().inset(-1);
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    const SnakeView& snake = view.snakes[seat];
    const Colour colour = style_of(static_cast<SeatId>(seat)).colour;
    for (const Cell& cell : snake.body) {
      if (!seen.contains(vec(cell))) continue;
      const Rect segment = viewport.pixels(cell).inset(kSegmentInset * pixel);
      canvas.fill(segment, &cell == &snake.body.front() ? blend(colour, kWhite, 0.55F) : colour);
      // For a player, only their own snake is solid.
      if (own && own != seat) canvas.fill(segment.inset(6 * pixel), kClassicGround);
    }
  }
}

}  // namespace snakepit::client::gui
