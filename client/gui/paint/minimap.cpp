#include "client/gui/paint/minimap.hpp"

#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {

void paint_minimap(Canvas& canvas, const Viewport& viewport, const View& view, std::optional<SeatId> own,
                   float scale) {
  const Vec size = vec(Cell{view.board.width, view.board.height});
  const Rect seen = viewport.seen();
  if (seen.width > size.x - 0.5F && seen.height > size.y - 0.5F) return;

  const float cell = 120 * scale / std::max(size.x, size.y);
  const float margin = 12 * scale;
  Rect map{viewport.frame.right() - margin - size.x * cell, viewport.frame.y + margin, size.x * cell,
           size.y * cell};
  const bool playing = own && !view.snakes[*own].body.empty();
  if (playing &&
      map.inset(-5 * viewport.cell).contains(viewport.pixel(vec(view.snakes[*own].body.front())))) {
    map.x = viewport.frame.x + margin;
  }
  const auto place = [&](Vec point) {
    return Vec{map.x, map.y} + (point + Vec{0.5F - static_cast<float>(view.board.origin), 0.5F}) * cell;
  };
  canvas.box(map.inset(-3 * scale), 6 * scale, kBackground.faded(0.7F));
  for (int y = 0; y < view.board.height; ++y) {
    // One rectangle for each run of deadly ground.
    for (int x = 0, run = 0; x <= view.board.width; ++x) {
      if (x < view.board.width && kills(view.tiles[Cell{view.board.origin + x, y}].ground)) {
        ++run;
      } else if (run > 0) {
        const Vec corner = Vec{map.x, map.y} + vec(Cell{x - run, y}) * cell;
        canvas.fill({corner.x, corner.y, std::max(static_cast<float>(run) * cell, 1.F), std::max(cell, 1.F)},
                    kDimInk.faded(0.6F));
        run = 0;
      }
    }
  }
  canvas.outline(around(place(seen.centre()), seen.size() * cell), 2 * scale, scale, kDimInk);
  constexpr std::size_t kFewItems = 8;
  const float item_radius = (view.items.size() <= kFewItems ? 3 : 1.2F) * scale;
  for (const PlacedItem& placed : view.items)
    canvas.disc(place(vec(placed.cell)), item_radius, colour_of(placed.item));
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    if (view.snakes[seat].body.empty()) continue;
    const Vec head = place(vec(view.snakes[seat].body.front()));
    if (own == seat) canvas.disc(head, 4 * scale, kWhite);
    canvas.disc(head, 2.3F * scale, style_of(view.room.look_of(static_cast<SeatId>(seat))).colour);
  }
}

}  // namespace snakepit::client::gui
