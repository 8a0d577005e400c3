#include "client/gui/paint/tiles.hpp"
#include "client/ui/warp_marks.hpp"
#include "common/grid/random.hpp"

namespace snakepit::client::gui {
namespace {

// Cells of one kind merge into a slab: an edge below, a top on it, then each cell's marks.
struct TileStyle {
  Colour top;
  Colour edge;
  float rounding = 0;  // Of a cell. None means that it has marks only.
  float height = 0;    // Negative for a hole.
};

TileStyle tile_style_of(Ground ground, Colour wall) {
  const auto raised = [](Colour top, float rounding) {
    return TileStyle{top, blend(top, kBlack, 0.5F), rounding, 0.16F};
  };
  switch (ground) {
    case Ground::Open:
    case Ground::Hazard:
    case Ground::Warp:
    case Ground::Skin: return {};
    case Ground::Wall: break;
    case Ground::Rock: return raised({150, 156, 160}, 0.42F);
    case Ground::Stump: return raised({176, 126, 74}, 0.48F);
    case Ground::Boulder: return raised({112, 122, 138}, 0.5F);
    case Ground::Chasm: return {{2, 3, 6}, {122, 84, 52}, 0.2F, -0.16F};
  }
  return raised(wall, 0.2F);
}

void paint_face(Canvas& canvas, Rect area, float cell, const TileStyle& tile, bool top) {
  if (top && tile.height < 0) area = area.inset(0.07F * cell);
  if (top) {
    area.height -= std::abs(tile.height) * cell;
    area.y -= std::min(0.F, tile.height) * cell;
  }
  canvas.box(area, tile.rounding * cell, top ? tile.top : tile.edge);
}

void paint_marks(Canvas& canvas, Ground ground, Rect cell, Cell at) {
  const float size = cell.width;
  const auto point = [&](float x, float y) { return cell.centre() + Vec{x, y} * size; };
  const float chance =
      static_cast<float>(mix(static_cast<std::uint64_t>(at.x) * 257 + at.y) % 100) / 100 - 0.5F;
  const Colour crack = kBlack.faded(0.3F);
  switch (ground) {
    case Ground::Open:
    case Ground::Warp: return;
    case Ground::Wall:
      return canvas.box(around(point(0, -0.07F), Vec{0.76F, 0.62F} * size), 0.12F * size,
                        kWhite.faded(0.07F + 0.06F * chance));
    case Ground::Hazard: return canvas.pattern(cell, {0, 0, 1, 1}, Shape::Stripes, {235, 80, 40, 130});
    case Ground::Rock:
      canvas.line(point(0.05F, -0.05F), point(0.22F, 0.08F + chance * 0.2F), 0.06F * size, crack);
      return canvas.oval(point(-0.14F, -0.24F), unit({2, -1}), Vec{0.17F, 0.09F} * size, kWhite.faded(0.4F));
    case Ground::Stump:
      canvas.ring(point(0, -0.07F), 0.33F * size, 0.06F * size, crack);
      return canvas.ring(point(0, -0.07F), 0.15F * size, 0.06F * size, crack);
    case Ground::Boulder:
      canvas.oval(point(-chance * 0.3F, 0), rotated({1, 0}, 3 * chance),
                  Vec{0.2F + 0.15F * chance, 0.11F} * size, kBlack.faded(0.2F));
      return canvas.disc(point(chance * 0.4F, -0.27F), 0.06F * size, kWhite.faded(0.25F));
    case Ground::Chasm:
      return canvas.disc(point(chance * 0.6F, chance * chance), 0.04F * size, {96, 70, 110, 150});
    case Ground::Skin:
      canvas.box(cell.inset(0.06F * size), 0.3F * size, {226, 218, 190, 80});
      canvas.outline(cell.inset(0.06F * size), 0.3F * size, 0.07F * size, {226, 218, 190});
      return canvas.tilted_box(cell.centre(), unit({1, 1}), Vec{0.15F, 0.15F} * size, 1,
                               {226, 218, 190, 200});
  }
}

void paint_warp(Canvas& canvas, const Warp& warp, Rect area) {
  const Colour colour = colour_of(warp_rgb(warp));
  const float size = area.width;
  canvas.disc(area.centre(), 0.95F * size, colour.faded(0.55F), Shape::Glow);
  canvas.disc(area.centre(), 0.48F * size, blend(colour, kBlack, 0.85F));
  canvas.ring(area.centre(), 0.48F * size, 0.09F * size, colour);
  canvas.text(std::string(1, warp_letter(warp)), area.centre(),
              {0.6F * size, colour, Weight::Bold, Align::Centre});
}

// A mouth of 2 by 2 cells is drawn as one.
void paint_warps(Canvas& canvas, const Viewport& viewport, const View& view) {
  std::vector<Cell> covered;
  for (const Warp& warp : view.warps) {
    if (std::count(covered.begin(), covered.end(), warp.cell) > 0) continue;
    const std::array rest{warp.cell + Cell{1, 0}, warp.cell + Cell{0, 1}, warp.cell + Cell{1, 1}};
    const bool mouth = std::all_of(rest.begin(), rest.end(), [&](Cell cell) {
      const Warp* other = warp_at(view.warps, cell);
      return other != nullptr && other->group == warp.group;
    });
    if (mouth) covered.insert(covered.end(), rest.begin(), rest.end());
    const Rect cell = viewport.pixels(warp.cell);
    const float side = (mouth ? 2.F : 1.F) * viewport.cell;
    paint_warp(canvas, warp, {cell.x, cell.y, side, side});
  }
  for (const WarpExit& exit : one_way_exits(view))
    canvas.ring(viewport.pixels(exit.cell).centre(), 0.26F * viewport.cell, 0.08F * viewport.cell,
                colour_of(warp_rgb(*exit.warp)).faded(0.7F));
}

template <typename Visit>
void each_closed_cell(const Viewport& viewport, const View& view, Visit visit) {
  const Rect seen = viewport.seen();
  const Board& board = view.board;
  const int right = std::min(board.origin + board.width, static_cast<int>(seen.right()) + 2);
  const int bottom = std::min(board.height, static_cast<int>(seen.bottom()) + 2);
  for (int y = std::max(0, static_cast<int>(seen.y) - 1); y < bottom; ++y) {
    for (int x = std::max(board.origin, static_cast<int>(seen.x) - 1); x < right; ++x) {
      if (const Ground ground = view.tiles[{x, y}].ground; ground != Ground::Open) visit(Cell{x, y}, ground);
    }
  }
}

}  // namespace

void paint_terrain(Canvas& canvas, const Viewport& viewport, const View& view, Look look) {
  const Colour wall =
      board_colours_of(look == Look::Classic ? "classic" : std::string_view(view.room.mode)).wall;
  for (const bool top : {false, true}) {
    each_closed_cell(viewport, view, [&](Cell at, Ground ground) {
      const TileStyle tile = tile_style_of(ground, wall);
      const Rect cell = viewport.pixels(at);
      if (tile.rounding == 0) return;
      if (look == Look::Classic && ground == Ground::Wall) {
        return canvas.fill(top ? cell.inset(1) : cell, top ? tile.top : tile.edge);
      }
      const auto same = [&](Cell step) {
        return view.board.contains(at + step) && view.tiles[at + step].ground == ground;
      };
      const bool across = same({1, 0});
      const bool down = same({0, 1});
      const bool block = across && down && same({1, 1});
      const auto face = [&](float columns, float rows) {
        paint_face(canvas, {cell.x, cell.y, columns * viewport.cell, rows * viewport.cell}, viewport.cell,
                   tile, top);
      };
      if (block) return face(2, 2);
      if (across) face(2, 1);
      if (down) face(1, 2);
      if (!across && !down) face(1, 1);
    });
  }
  each_closed_cell(viewport, view,
                   [&](Cell at, Ground ground) { paint_marks(canvas, ground, viewport.pixels(at), at); });
  paint_warps(canvas, viewport, view);
}

void paint_ground_sample(Canvas& canvas, Ground ground, Rect cell) {
  if (ground == Ground::Warp) return paint_warp(canvas, {.exits = std::array<Cell, 4>{}}, cell);
  for (const bool top : {false, true})
    paint_face(canvas, cell, cell.width, tile_style_of(ground, board_colours_of("").wall), top);
  paint_marks(canvas, ground, cell, {});
}

}  // namespace snakepit::client::gui
