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

// What is cut out of a segment, for each of kSnakePatterns: in pixels of the 20 by 20 segment.
constexpr std::array<Rect, kSnakePatterns.size()> kCutouts{{{6, 6, 8, 8},
                                                            {8, 2, 4, 16},
                                                            {2, 8, 16, 4},
                                                            {8, 8, 4, 4},
                                                            {3, 3, 4, 4},
                                                            {4, 11, 12, 6},
                                                            {3, 3, 14, 14},
                                                            {10, 2, 8, 8}}};

}  // namespace

void paint_classic(Canvas& canvas, const Viewport& viewport, const View& view, SeatSet own) {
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
  // For a player, only their own snake is solid. For a spectator all are, while colour tells them apart.
  const bool patterned =
      !own.empty() || view.room.members.size() > kSnakeColours.size() || view.room.teams > 0;
  const auto paint_segment = [&](SeatId seat, Cell cell, bool head) {
    if (!seen.contains(vec(cell))) return;
    const SnakeStyle style = style_of(view.room.look_of(seat));
    const Rect segment = viewport.pixels(cell).inset(kSegmentInset * pixel);
    canvas.fill(segment, head ? blend(style.colour, kWhite, 0.55F) : style.colour);
    const Rect cut = kCutouts[static_cast<std::size_t>(style.pattern)];
    if (patterned && !own.has(seat))
      canvas.fill(
          {segment.x + cut.x * pixel, segment.y + cut.y * pixel, cut.width * pixel, cut.height * pixel},
          kClassicGround);
  };
  // Where teammates overlap, a head covers a body, and your own snake covers another's.
  for (const bool heads : {false, true}) {
    for (const bool yours : {false, true}) {
      for (SeatId seat = 0; seat < static_cast<SeatId>(view.snakes.size()); ++seat) {
        const auto& body = view.snakes[seat].body;
        if (own.has(seat) != yours) continue;
        for (std::size_t i = heads ? 0 : 1; i < body.size() && (i == 0 || !heads); ++i)
          paint_segment(seat, body[i], heads);
      }
    }
  }
}

}  // namespace snakepit::client::gui
