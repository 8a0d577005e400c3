#include "client/gui/paint/classic.hpp"

#include "client/gui/paint/things.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Colour kClassicGround{16, 30, 24};
constexpr Colour kClassicGrid{40, 64, 52};
constexpr float kFoodInset = 4;
constexpr float kSegmentInset = 2;

void paint_grid(Canvas& canvas, const Lens& lens, const Board& board, float pixel) {
  const Rect& frame = lens.frame;
  canvas.fill(frame, kClassicGround);
  for (int x = 0; x < board.width; ++x) {
    canvas.fill({lens.pixels({board.origin + x, 0}).x, frame.y, pixel, frame.height}, kClassicGrid);
  }
  for (int y = 0; y < board.height; ++y)
    canvas.fill({frame.x, lens.pixels({0, y}).y, frame.width, pixel}, kClassicGrid);
}

}  // namespace

void paint_classic(Canvas& canvas, const Lens& lens, const View& view, std::optional<SeatId> own) {
  const float pixel = lens.cell / kClassicCell;
  paint_grid(canvas, lens, view.board, pixel);
  paint_terrain(canvas, lens, view, Look::Classic);
  for (const PlacedItem& placed : view.items) {
    const Rect cell = lens.pixels(placed.cell);
    if (placed.item == Item::Fruit) {
      canvas.fill(cell.inset(kFoodInset * pixel), kGold);
    } else {
      paint_item(canvas, placed.item, cell.centre(), lens.cell, 0);
    }
  }
  const Rect seen = lens.seen().inset(-1);
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    const SnakeView& snake = view.snakes[seat];
    const Colour colour = dress_of(static_cast<SeatId>(seat)).colour;
    for (const Cell& cell : snake.body) {
      if (!seen.contains(vec(cell))) continue;
      const Rect segment = lens.pixels(cell).inset(kSegmentInset * pixel);
      canvas.fill(segment, &cell == &snake.body.front() ? blend(colour, kWhite, 0.55F) : colour);
      // With someone to play, only that snake is solid.
      if (own && own != seat) canvas.fill(segment.inset(6 * pixel), kClassicGround);
    }
  }
}

}  // namespace snakepit::client::gui
