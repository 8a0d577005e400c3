#include "client/terminal/draw_board.hpp"

#include "client/ui/warp_marks.hpp"

namespace snakepit::client::tui {
namespace {

constexpr Tick kFadingTicks = 14;
constexpr int kStartArrows = 3;

int followed(int offset, int spot, int shown, int whole) {
  const int margin = shown / 3;
  offset = std::clamp(offset, spot + margin - std::max(shown - 1, 2 * margin), spot - margin);
  return std::clamp(offset, 0, std::max(whole - shown, 0));
}

void draw_look(Canvas& canvas, const Viewport& viewport, Cell cell, const Look& look) {
  const Rect place = viewport.place_of(cell);
  canvas.write(place.x, place.y, look.text, look.style, place.width);
}

// A board that scrolls or pans has broad squares: small ones would flicker.
Colour floor_at(const View& view, const Viewport& viewport, Cell cell) {
  if (view.tiles[cell].ground == Ground::Hazard) return look_of(Ground::Hazard, {}).style.paper;
  const int square = view.traits.scrolls || viewport.columns() * viewport.rows() < view.board.area() ? 5 : 1;
  return (cell.x / square + cell.y / square) % 2 == 0 ? 234 : 235;
}

void draw_ground(Canvas& canvas, const View& view, const Viewport& viewport, Theme theme) {
  for (int y = 0; y < viewport.rows(); ++y) {
    for (int x = 0; x < viewport.columns(); ++x) {
      const Cell cell = viewport.first + Cell{x, y};
      const Ground ground = view.tiles[cell].ground;
      Look look = look_of(ground, theme, floor_at(view, viewport, cell));
      // Without the checkerboard, dots show motion and alignment.
      if (ground == Ground::Open && theme.colours != Colours::Full && cell.x % 4 == 1 && cell.y % 3 == 1) {
        look = {std::string(theme.pick("· ", ". ")), {kFaint}};
      }
      draw_look(canvas, viewport, cell, look);
    }
  }
  for (const Warp& warp : view.warps) {
    if (viewport.shows(warp.cell)) draw_look(canvas, viewport, warp.cell, look_of(warp, theme));
  }
  for (const WarpExit& exit : one_way_exits(view)) {
    if (viewport.shows(exit.cell))
      draw_look(canvas, viewport, exit.cell, exit_look(*exit.warp, floor_at(view, viewport, exit.cell)));
  }
}

void draw_items(Canvas& canvas, const Scene& scene, const Viewport& viewport, Theme theme, bool flash) {
  const View& view = *scene.view;
  const PlacedItem* nearest = nullptr;
  const auto distance = [&](const PlacedItem& item) {
    return view.board.distance(item.cell, scene.spot.value_or(viewport.first));
  };
  for (const PlacedItem& item : view.items) {
    if (item.item != Item::Poison && (nearest == nullptr || distance(item) < distance(*nearest)))
      nearest = &item;
    if (!viewport.shows(item.cell)) continue;
    Look look = look_of(item.item, theme, floor_at(view, viewport, item.cell));
    if (flash && item.expires_at != 0 && item.expires_at - view.tick < kFadingTicks)
      look.style = {kFaint, look.style.paper};
    draw_look(canvas, viewport, item.cell, look);
  }
  // On a large board, the frame shows which way the nearest food is.
  if (nearest != nullptr && !viewport.shows(nearest->cell)) {
    draw_look(canvas, viewport, nearest->cell, {"**", look_of(nearest->item, theme).style});
  }
}

// Where teammates overlap, a head covers a body, and your own snake covers another's.
void draw_snakes(Canvas& canvas, const Scene& scene, const Viewport& viewport, Theme theme) {
  for (const bool heads : {false, true}) {
    const auto draw = [&](SeatId seat) {
      const SnakeView& snake = scene.view->snakes[seat];
      const SnakeStyle style = snake_style(scene, seat);
      const std::size_t end = heads ? std::min<std::size_t>(snake.body.size(), 1) : snake.body.size();
      for (std::size_t segment = heads ? 0 : 1; segment < end; ++segment) {
        if (!viewport.shows(snake.body[segment])) continue;
        draw_look(canvas, viewport, snake.body[segment],
                  heads ? head_look(style, snake.heading, theme) : body_look(style, segment, theme));
      }
    };
    for (std::size_t seat = 0; seat < scene.view->snakes.size(); ++seat) {
      if (scene.own != seat) draw(static_cast<SeatId>(seat));
    }
    if (scene.own) draw(*scene.own);
  }
}

// Beside the head, where it covers no snake and not the way ahead.
void draw_own_tag(Canvas& canvas, const View& view, const SnakeView& own, const Viewport& viewport) {
  constexpr std::array<Cell, 8> kMiddles{
      {{0, -1}, {0, 1}, {-2, 0}, {2, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  for (const Cell away : kMiddles) {
    const Cell middle = own.body.front() + away;
    const auto free = [&](int x) {
      const Cell cell = middle + Cell{x, 0};
      return viewport.shows(cell) && !view.tiles[cell].snake &&
             cell != own.body.front() + offset(own.heading);
    };
    if (!free(-1) || !free(0) || !free(1)) continue;
    const Rect place = viewport.place_of(middle);
    canvas.write(place.x - 1, place.y, "YOU", {kWhite, kPaper, true});
    return;
  }
}

// Before you move: which snake is yours, and which way it will go.
void draw_start(Canvas& canvas, const Scene& scene, const Viewport& viewport, Theme theme) {
  const View& view = *scene.view;
  const bool counting = scene.alert && (scene.alert->kind == Banner::Kind::Countdown ||
                                        scene.alert->kind == Banner::Kind::Resuming);
  if (!counting || !scene.own || view.snakes[*scene.own].body.empty()) return;
  const SnakeView& own = view.snakes[*scene.own];
  constexpr std::array<const char*, 4> kFancyArrows{"↑ ", "→ ", "↓ ", "← "};
  constexpr std::array<const char*, 4> kPlainArrows{"^ ", "> ", "v ", "< "};
  const auto way = static_cast<std::size_t>(own.heading);
  Cell ahead = own.body.front();
  for (int i = 0; i < kStartArrows; ++i) {
    ahead = view.next(ahead, own.heading);
    if (view.blocked(ahead) || !viewport.shows(ahead)) break;
    if (view.tiles[ahead].item != Item::None) continue;
    draw_look(canvas, viewport, ahead,
              {std::string(theme.pick(kFancyArrows[way], kPlainArrows[way])),
               {kGreen, floor_at(view, viewport, ahead), true}});
  }
  draw_own_tag(canvas, view, own, viewport);
}

std::array<Edge, 4> edges_of(const Board& board, const Viewport& viewport) {
  const Cell last = viewport.first + Cell{viewport.columns() - 1, viewport.rows() - 1};
  std::array<Edge, 4> edges{};
  for (const Direction side : kDirections) {
    const Cell corner = side == Direction::Up || side == Direction::Left ? viewport.first : last;
    edges[static_cast<std::size_t>(side)] = board.contains(corner + offset(side)) ? Edge::GoesOn
                                            : board.wrap                          ? Edge::Wraps
                                                                                  : Edge::Wall;
  }
  return edges;
}

}  // namespace

Rect Viewport::place_of(Cell cell) const {
  const int x = std::clamp(cell.x - first.x, -1, columns());
  const int y = std::clamp(cell.y - first.y, -1, rows());
  return {frame.x + std::max(1 + 2 * x, 0), frame.y + 1 + y, x < 0 || x == columns() ? 1 : 2, 1};
}

bool Viewport::shows(Cell cell) const {
  return Rect{first.x, first.y, columns(), rows()}.contains(cell.x, cell.y);
}

Viewport Camera::aim(const Scene& scene, Rect frame) {
  const Board& board = scene.view->board;
  Viewport viewport{frame};
  const Cell spot = scene.spot.value_or(Cell{board.origin + board.width / 2, board.height / 2});
  offset_ = {followed(offset_.x, spot.x - board.origin, viewport.columns(), board.width),
             followed(offset_.y, spot.y, viewport.rows(), board.height)};
  viewport.first = offset_ + Cell{board.origin, 0};
  return viewport;
}

void draw_board(Canvas& canvas, const Scene& scene, const Viewport& viewport, Theme theme, bool flash) {
  const View& view = *scene.view;
  const bool charm = view.progress.charm == Charm::Active || (view.progress.charm == Charm::Warning && flash);
  draw_frame(canvas, viewport.frame, edges_of(view.board, viewport), theme,
             charm ? std::optional(kCharmColour) : std::nullopt);
  draw_ground(canvas, view, viewport, theme);
  draw_items(canvas, scene, viewport, theme, flash);
  draw_snakes(canvas, scene, viewport, theme);
  draw_start(canvas, scene, viewport, theme);
}

void draw_fatal_cells(Canvas& canvas, const Scene& scene, const Viewport& viewport) {
  const View& view = *scene.view;
  for (const KillFeedEntry& entry : scene.deaths) {
    const Death& death = entry.death;
    if (entry.age >= kFatalMarkTime || death.cause == Cause::Left || death.cause == Cause::Filled) continue;
    // Another snake's death is marked only on a visible, empty cell.
    const bool own = death.seat == scene.own || (!scene.own && death.seat == scene.focus);
    const bool clear =
        !view.board.contains(death.cell) || (viewport.shows(death.cell) && !view.tiles[death.cell].snake);
    if (own || clear) draw_look(canvas, viewport, death.cell, fatal_look(own));
  }
}

SnakeStyle snake_style(const Scene& scene, SeatId seat) {
  const SnakeView& snake = scene.view->snakes[seat];
  return {scene.swatch(seat), snake.away, snake.entranced};
}

}  // namespace snakepit::client::tui
