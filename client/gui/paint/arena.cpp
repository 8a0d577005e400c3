#include "client/gui/paint/arena.hpp"

#include "client/gui/paint/classic.hpp"
#include "client/gui/paint/labels.hpp"
#include "client/gui/paint/overview.hpp"
#include "client/gui/paint/things.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Elapsed kSprout = Millis(260);
constexpr Elapsed kClockWraps = Seconds(3600);  // Before a float loses the precision that animation needs.
constexpr Tick kExpiryWarningTicks = 14;
constexpr float kRim = 7;
constexpr float kRibPixels = 4;
constexpr int kRibBudget = 16'000;  // A crowded board gets coarser curves, not slower frames.

// A solid rim kills and a dotted one wraps.
void paint_rim(Canvas& canvas, const Lens& lens, const View& view, const Showing& showing) {
  const float width = std::round(kRim * showing.scale);
  const bool classic = showing.look == Look::Classic;
  const Colour wall = scenery_of(classic ? "classic" : std::string_view(view.room.mode)).wall;
  const Colour colour = view.progress.charm == Charm::Quiet ? wall : kCharm;
  const Rect outer = lens.frame.inset(-width);
  const Vec first = lens.pixel({-0.5F, -0.5F});
  const Vec last = lens.pixel(vec(Cell{view.board.width, view.board.height}) - Vec{0.5F, 0.5F});
  // On a board that does not fit, only the sides where it really ends have a rim.
  const Rect board = view.traits.scrolls ? Rect{lens.frame.x, first.y, lens.frame.width, last.y - first.y}
                                         : Rect{first.x, first.y, last.x - first.x, last.y - first.y};
  canvas.clip(outer);
  if (!view.board.wrap)
    return canvas.box(overlap(board.inset(-width), outer.inset(-2 * width)), classic ? 1 : 1.5F * width,
                      colour);
  const Rect dots = board.inset(-width / 2);
  for (int x = 0; x < view.board.width; ++x) {
    for (const float y : {dots.y, dots.bottom()})
      canvas.disc({lens.pixels({x, 0}).centre().x, y}, width / 3, colour);
  }
  for (int y = 0; y < view.board.height; ++y) {
    for (const float x : {dots.x, dots.right()})
      canvas.disc({x, lens.pixels({0, y}).centre().y}, width / 3, colour);
  }
}

// Columns come out of the dark on the right and burn away on the left.
void paint_curtains(Canvas& canvas, const Lens& lens, float origin, int width) {
  const Rect& frame = lens.frame;
  const float left = lens.pixel({origin - 1.5F, 0}).x;
  const float right = lens.pixel({origin + static_cast<float>(width) - 1.5F, 0}).x;
  constexpr Colour kEmbers{230, 70, 30};
  canvas.fade({left, frame.y, lens.cell, frame.height}, kEmbers, kEmbers.faded(0.55F));
  canvas.fade({left + lens.cell, frame.y, 1.5F * lens.cell, frame.height}, kEmbers.faded(0.55F),
              kEmbers.faded(0));
  canvas.fade({right - 1.5F * lens.cell, frame.y, 1.5F * lens.cell, frame.height}, kNight.faded(0),
              kNight.faded(0.8F));
  canvas.fade({right, frame.y, lens.cell, frame.height}, kNight.faded(0.8F), kNight);
}

}  // namespace

void Arena::take(const View& view, const Beat& beat, std::optional<SeatId> own, Time arrived) {
  effects_.take(view, stage_, own);
  stage_.take(view, beat, arrived);
  if (view.board.width != sighted_board_.width || view.board.height != sighted_board_.height) {
    sighted_board_ = view.board;
    items_ = Grid<Sighting>(view.board.width, view.board.height);
  }
  ++snapshots_;
  for (const PlacedItem& placed : view.items) {
    Sighting& sighting = items_[placed.cell];
    if (std::exchange(sighting.snapshot, snapshots_) != snapshots_ - 1) sighting.since = clock_;
  }
}

void Arena::advance(const View& view, const Beat& beat, const Steering& steering, Time now) {
  stage_.advance(view, beat, steering, now);
  const Elapsed step = stage_.timeline().step();
  effects_.advance(step);
  clock_ = clock_ < kClockWraps ? clock_ + step : Elapsed{};
}

std::optional<Lens> Arena::paint(Canvas& canvas, const View& view, const Showing& showing) {
  if (view.board.area() == 0 || view.board.width != sighted_board_.width ||
      view.board.height != sighted_board_.height) {
    return std::nullopt;
  }
  const Lens lens = aim(view, showing);
  paint_rim(canvas, lens, view, showing);
  canvas.clip(lens.frame);
  if (showing.look == Look::Classic) {
    paint_classic(canvas, lens, view, showing.own);
  } else {
    const Rect seen = lens.seen();
    const Colour ground = scenery_of(view.room.mode).ground;
    canvas.pattern(lens.frame, {std::fmod(seen.x + 4.5F, 2.F), seen.y + 0.5F, seen.width, seen.height},
                   Shape::Checker,
                   view.progress.charm == Charm::Active ? blend(ground, kCharm, 0.16F) : ground);
    paint_terrain(canvas, lens, view, Look::Smooth);
    paint_items(canvas, lens, view);
    paint_snakes(canvas, lens, view, showing.own);
    effects_.paint(canvas, lens, view.board);
    if (view.traits.scrolls) paint_curtains(canvas, lens, stage_.origin(), view.board.width);
  }
  for (const MemberView& member : view.room.members) {
    if (view.snakes[member.seat].body.empty()) continue;
    each_image(view.board, head_of(view, member.seat, showing.look), 0, [&](Vec head) {
      paint_label(canvas, lens, view,
                  {member, lens.pixel(head), member.seat == showing.own, showing.scale, clock_});
    });
  }
  paint_overview(canvas, lens, view, showing.own, showing.scale);
  canvas.clip(lens.frame.inset(-lens.cell));
  effects_.paint_fatal_cell(canvas, lens, view.board);
  canvas.clip(canvas.bounds());
  return lens;
}

Vec Arena::head_of(const View& view, SeatId seat, Look look) const {
  const bool gliding =
      look == Look::Smooth && seat < stage_.serpents().size() && stage_.serpents()[seat].present();
  return gliding ? stage_.serpents()[seat].head() : vec(view.snakes[seat].body.front());
}

Lens Arena::aim(const View& view, const Showing& showing) {
  const Vec size = vec(Cell{view.board.width, view.board.height});
  Rect board{static_cast<float>(view.board.origin) - 0.5F, -0.5F, size.x, size.y};
  const float classic = kClassicCell * std::max(1.F, std::floor(showing.scale));
  Zoom zoom{classic, classic, classic};
  if (showing.look == Look::Smooth) {
    zoom = {(showing.own ? 14 : 6) * showing.scale, 24 * showing.scale, 56 * showing.scale};
    if (view.traits.scrolls) board = {stage_.origin() - 1.5F, board.y, size.x + 1, size.y};
  }
  std::optional<Vec> focus;
  if (showing.focus && !view.snakes[*showing.focus].body.empty()) {
    each_image(view.board, head_of(view, *showing.focus, Look::Smooth), 0, [&](Vec head) { focus = head; });
  }
  return camera_.aim(board, showing.space.inset(kRim * showing.scale), zoom, focus, stage_.timeline().step());
}

void Arena::paint_items(Canvas& canvas, const Lens& lens, const View& view) const {
  const Rect seen = lens.seen().inset(-1);
  for (const PlacedItem& placed : view.items) {
    if (!seen.contains(vec(placed.cell))) continue;
    const Elapsed age = std::chrono::abs(clock_ - items_[placed.cell].since);
    const float phase = age.count() * 0.7F + static_cast<float>(placed.cell.x + 3 * placed.cell.y) * 0.13F;
    const float grown = saturate(age / kSprout);
    float size = lens.cell * (grown + 0.5F * std::sin(kPi * grown)) * (1 + 0.05F * std::sin(2 * kPi * phase));
    if (placed.expires_at != 0 && placed.expires_at <= view.tick + kExpiryWarningTicks) {
      size *= 0.8F + 0.2F * std::sin(clock_.count() * 16);
    }
    const Vec at = lens.pixel(vec(placed.cell));
    canvas.disc(at, 1.1F * size, colour_of(placed.item).faded(0.32F), Shape::Glow);
    paint_item(canvas, placed.item, at, size, phase);
  }
}

void Arena::paint_snakes(Canvas& canvas, const Lens& lens, const View& view, std::optional<SeatId> own) {
  int cells = 1;
  for (const SnakeView& snake : view.snakes) cells += snake.cells;
  const int ribs_per_cell =
      std::clamp(std::min(static_cast<int>(lens.cell / kRibPixels), kRibBudget / cells), 2, 12);
  const Rect seen = lens.seen();
  const auto paint_one = [&](SeatId seat) {
    const Serpent& serpent = stage_.serpents()[seat];
    const SnakeView& snake = view.snakes[seat];
    const Rect within_reach = seen.inset(-static_cast<float>(snake.cells + kMostTicksBehind));
    if (!serpent.present() || (!view.board.wrap && !within_reach.contains(serpent.head()))) return;
    serpent.trace(ribs_per_cell, ribs_);
    Dress dress = dress_of(seat);
    if (snake.away) dress.colour = blend(dress.colour, kDimInk, 0.65F);
    const Mood mood = snake.entranced ? Mood::Entranced : snake.away ? Mood::Asleep : Mood::Awake;
    paint_snake(canvas, lens, view.board,
                {ribs_, serpent.facing(), serpent.gaze(), dress, seat == own, mood,
                 clock_.count() + 0.61F * static_cast<float>(seat)});
  };
  const auto seats = static_cast<SeatId>(std::min(view.snakes.size(), stage_.serpents().size()));
  for (SeatId seat = 0; seat < seats; ++seat) {
    if (seat != own) paint_one(seat);
  }
  if (own && *own < seats) paint_one(*own);
}

}  // namespace snakepit::client::gui
