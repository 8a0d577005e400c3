#include "client/gui/paint/board_painter.hpp"

#include "client/gui/paint/classic.hpp"
#include "client/gui/paint/minimap.hpp"
#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Elapsed kItemGrowTime = Millis(260);
constexpr Elapsed kClockWraps = Seconds(3600);  // Before a float loses the precision that animation needs.
constexpr Tick kExpiryWarningTicks = 14;
constexpr float kRim = 7;
constexpr float kSectionPixels = 4;
constexpr int kSectionBudget = 16'000;  // A crowded board gets coarser curves, not slower frames.

// A solid rim kills and a dotted one wraps.
void paint_rim(Canvas& canvas, const Viewport& viewport, const View& view, const BoardOptions& options) {
  const float width = std::round(kRim * options.scale);
  const bool classic = options.look == Look::Classic;
  const Colour wall = board_colours_of(classic ? "classic" : std::string_view(view.room.mode)).wall;
  const Colour colour = view.progress.charm == Charm::Quiet ? wall : kCharm;
  const Rect outer = viewport.frame.inset(-width);
  const Vec first = viewport.pixel({-0.5F, -0.5F});
  const Vec last = viewport.pixel(vec(Cell{view.board.width, view.board.height}) - Vec{0.5F, 0.5F});
  // On a board that does not fit, only the sides where it really ends have a rim.
  const Rect board = view.traits.scrolls
                         ? Rect{viewport.frame.x, first.y, viewport.frame.width, last.y - first.y}
                         : Rect{first.x, first.y, last.x - first.x, last.y - first.y};
  canvas.clip(outer);
  if (!view.board.wrap)
    return canvas.box(overlap(board.inset(-width), outer.inset(-2 * width)), classic ? 1 : 1.5F * width,
                      colour);
  const Rect dots = board.inset(-width / 2);
  for (int x = 0; x < view.board.width; ++x) {
    for (const float y : {dots.y, dots.bottom()})
      canvas.disc({viewport.pixels({x, 0}).centre().x, y}, width / 3, colour);
  }
  for (int y = 0; y < view.board.height; ++y) {
    for (const float x : {dots.x, dots.right()})
      canvas.disc({x, viewport.pixels({0, y}).centre().y}, width / 3, colour);
  }
}

// Fades columns in on the right and out on the left.
void paint_scroll_edges(Canvas& canvas, const Viewport& viewport, float origin, int width) {
  const Rect& frame = viewport.frame;
  const float left = viewport.pixel({origin - 1.5F, 0}).x;
  const float right = viewport.pixel({origin + static_cast<float>(width) - 1.5F, 0}).x;
  constexpr Colour kLeftEdge{230, 70, 30};
  canvas.fade({left, frame.y, viewport.cell, frame.height}, kLeftEdge, kLeftEdge.faded(0.55F));
  canvas.fade({left + viewport.cell, frame.y, 1.5F * viewport.cell, frame.height}, kLeftEdge.faded(0.55F),
              kLeftEdge.faded(0));
  canvas.fade({right - 1.5F * viewport.cell, frame.y, 1.5F * viewport.cell, frame.height},
              kBackground.faded(0), kBackground.faded(0.8F));
  canvas.fade({right, frame.y, viewport.cell, frame.height}, kBackground.faded(0.8F), kBackground);
}

}  // namespace

void BoardPainter::on_snapshot(const View& view, const TickTiming& timing, std::optional<SeatId> own,
                               Time arrived) {
  effects_.on_snapshot(view, animation_, own);
  animation_.on_snapshot(view, timing, arrived);
  if (view.board.width != items_board_.width || view.board.height != items_board_.height) {
    items_board_ = view.board;
    items_ = Grid<ItemAge>(view.board.width, view.board.height);
  }
  ++snapshots_;
  for (const PlacedItem& placed : view.items) {
    ItemAge& item_age = items_[placed.cell];
    if (std::exchange(item_age.snapshot, snapshots_) != snapshots_ - 1) item_age.since = clock_;
  }
}

void BoardPainter::advance(const View& view, const TickTiming& timing, const LocalTurns& first, Time now,
                           const LocalTurns& second) {
  animation_.advance(view, timing, first, now, second);
  const Elapsed step = animation_.timeline().step();
  effects_.advance(step);
  clock_ = clock_ < kClockWraps ? clock_ + step : Elapsed{};
}

std::optional<Viewport> BoardPainter::paint(Canvas& canvas, const View& view, const BoardOptions& options) {
  if (view.board.area() == 0 || view.board.width != items_board_.width ||
      view.board.height != items_board_.height) {
    return std::nullopt;
  }
  const Viewport viewport = aim(view, options);
  SeatSet own;
  for (const std::optional<SeatId> seat : {options.own, options.second}) {
    if (seat) own.add(*seat);
  }
  paint_rim(canvas, viewport, view, options);
  canvas.clip(viewport.frame);
  if (options.look == Look::Classic) {
    paint_classic(canvas, viewport, view, own);
    paint_ghosts(canvas, viewport, options.ghosts, ticks_left(view, view.tick), options.scale);
  } else {
    const Rect seen = viewport.seen();
    const Colour ground = board_colours_of(view.room.mode).ground;
    canvas.pattern(viewport.frame, {std::fmod(seen.x + 4.5F, 2.F), seen.y + 0.5F, seen.width, seen.height},
                   Shape::Checker,
                   view.progress.charm == Charm::Active ? blend(ground, kCharm, 0.16F) : ground);
    paint_terrain(canvas, viewport, view, Look::Smooth);
    paint_ghosts(canvas, viewport, options.ghosts, ticks_left(view, animation_.timeline().own()),
                 options.scale);
    paint_snakes(canvas, viewport, view, own);
    // Over the snakes: a head that is drawn ahead must not hide food that it has not been given yet.
    paint_items(canvas, viewport, view);
    effects_.paint(canvas, viewport, view.board);
    if (view.traits.scrolls) paint_scroll_edges(canvas, viewport, animation_.origin(), view.board.width);
  }
  paint_labels(canvas, viewport, view, options);
  paint_minimap(canvas, viewport, view, options.own, options.scale);
  canvas.clip(viewport.frame.inset(-viewport.cell));
  effects_.paint_fatal_cell(canvas, viewport, view.board);
  canvas.clip(canvas.bounds());
  return viewport;
}

void BoardPainter::paint_labels(Canvas& canvas, const Viewport& viewport, const View& view,
                                const BoardOptions& options) {
  std::vector<Label> labels;
  for (const MemberView& member : view.room.members) {
    if (view.snakes[member.seat].body.empty()) continue;
    const std::string_view own = member.seat == options.second ? "Player 2"
                                 : member.seat != options.own  ? ""
                                 : options.second              ? "Player 1"
                                                               : "You";
    each_wrapped_copy(view.board, head_of(view, member.seat, options.look), 0, [&](Vec head) {
      if (viewport.frame.contains(viewport.pixel(head)))
        labels.push_back({&member, viewport.pixel(head), own, options.emotes[member.seat]});
    });
  }
  labels_.paint(canvas, viewport, view, labels, options.scale, clock_);
}

Vec BoardPainter::head_of(const View& view, SeatId seat, Look look) const {
  const bool gliding =
      look == Look::Smooth && seat < animation_.snakes().size() && animation_.snakes()[seat].present();
  return gliding ? animation_.snakes()[seat].head() : vec(view.snakes[seat].body.front());
}

Viewport BoardPainter::aim(const View& view, const BoardOptions& options) {
  const Vec size = vec(Cell{view.board.width, view.board.height});
  Rect board{static_cast<float>(view.board.origin) - 0.5F, -0.5F, size.x, size.y};
  const float classic = kClassicCell * std::max(1.F, std::floor(options.scale));
  Zoom zoom{classic, classic, classic};
  if (options.look == Look::Smooth) {
    zoom = {(options.own ? 14 : 6) * options.scale, 24 * options.scale, 56 * options.scale};
    if (view.traits.scrolls) board = {animation_.origin() - 1.5F, board.y, size.x + 1, size.y};
  }
  if (options.second) zoom.smallest = 0;
  std::optional<Vec> focus;
  if (options.focus && !view.snakes[*options.focus].body.empty()) {
    each_wrapped_copy(view.board, head_of(view, *options.focus, Look::Smooth), 0,
                      [&](Vec head) { focus = head; });
  }
  return camera_.aim(board, options.space.inset(kRim * options.scale), zoom, focus,
                     animation_.timeline().step());
}

void BoardPainter::paint_items(Canvas& canvas, const Viewport& viewport, const View& view) const {
  const Rect seen = viewport.seen().inset(-1);
  for (const PlacedItem& placed : view.items) {
    if (!seen.contains(vec(placed.cell))) continue;
    const Elapsed age = std::chrono::abs(clock_ - items_[placed.cell].since);
    const float phase = age.count() * 0.7F + static_cast<float>(placed.cell.x + 3 * placed.cell.y) * 0.13F;
    const float grown = saturate(age / kItemGrowTime);
    float size =
        viewport.cell * (grown + 0.5F * std::sin(kPi * grown)) * (1 + 0.05F * std::sin(2 * kPi * phase));
    if (placed.expires_at != 0 && placed.expires_at <= view.tick + kExpiryWarningTicks) {
      size *= 0.8F + 0.2F * std::sin(clock_.count() * 16);
    }
    const Vec at = viewport.pixel(vec(placed.cell));
    canvas.disc(at, 1.1F * size, colour_of(placed.item).faded(0.32F), Shape::Glow);
    paint_item(canvas, placed.item, at, size, phase);
  }
}

void BoardPainter::paint_snakes(Canvas& canvas, const Viewport& viewport, const View& view, SeatSet own) {
  int cells = 1;
  for (const SnakeView& snake : view.snakes) cells += snake.cells;
  const int sections_per_cell =
      std::clamp(std::min(static_cast<int>(viewport.cell / kSectionPixels), kSectionBudget / cells), 2, 12);
  const Rect seen = viewport.seen();
  const auto paint_one = [&](SeatId seat) {
    const SnakeAnimation& animated = animation_.snakes()[seat];
    const SnakeView& snake = view.snakes[seat];
    const Rect within_reach = seen.inset(-static_cast<float>(snake.cells + kMaxTicksBehind));
    if (!animated.present() ||
        (!view.board.wrap && view.warps.empty() && !within_reach.contains(animated.head())))
      return;
    animated.trace(sections_per_cell, sections_);
    SnakeStyle style = style_of(view.room.look_of(seat));
    if (snake.away) style.colour = blend(style.colour, kDimInk, 0.65F);
    const Expression expression = snake.entranced ? Expression::Entranced
                                  : snake.away    ? Expression::Asleep
                                                  : Expression::Awake;
    paint_snake(canvas, viewport, view.board,
                {sections_, animated.facing(), animated.gaze(), style, own.has(seat), expression,
                 clock_.count() + 0.61F * static_cast<float>(seat)});
  };
  const auto seats = static_cast<SeatId>(std::min(view.snakes.size(), animation_.snakes().size()));
  for (SeatId seat = 0; seat < seats; ++seat) {
    if (!own.has(seat)) paint_one(seat);
  }
  for (const SeatId seat : own) {
    if (seat < seats) paint_one(seat);
  }
}

}  // namespace snakepit::client::gui
