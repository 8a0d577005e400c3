#include "client/gui/paint/labels.hpp"

#include "client/gui/paint/palette.hpp"
#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

// Rings close in on the head, and arrows run the way that it will go.
void paint_start(Canvas& canvas, const Viewport& viewport, const SnakeView& snake, const Label& label,
                 float scale, Elapsed clock) {
  const float timing = std::fmod(clock.count() * 1.3F, 1.F);
  canvas.ring(label.head, viewport.cell * (1 + 3 * (1 - timing) * (1 - timing)), 3 * scale,
              kWhite.faded(timing));
  if (!snake.committed_heading()) return;
  const Vec way = vec(snake.heading);
  for (const float step : {0.F, 1.F, 2.F}) {
    const float out = step + timing;
    canvas.chevron(label.head + way * (viewport.cell * (1 + 0.8F * out)), way, 0.24F * viewport.cell,
                   blend(kDimInk, kWhite, 0.7F).faded(std::sin(kPi * out / 3)));
  }
}

}  // namespace

void paint_health(Canvas& canvas, Rect bar, int health) {
  constexpr int kLowHealth = 25;
  canvas.box(bar.inset(-1), bar.height, kBlack.faded(0.55F));
  bar.width *= saturate(static_cast<float>(health) / 100);
  canvas.box(bar, bar.height, health <= kLowHealth ? kAlarm : kInk);
}

std::optional<Rect> place_label(Vec head, float clearance, Vec size, Rect frame, std::span<const Rect> taken,
                                Direction& side) {
  // Left and right are a last resort, since a snake's body or the way ahead is often there.
  const Direction first = side == Direction::Down ? side : Direction::Up;
  for (const Direction way : {first, opposite(first), side, Direction::Right, Direction::Left}) {
    const Vec out = vec(way);
    Rect area = around(head + Vec{out.x * (clearance + size.x / 2), out.y * (clearance + size.y / 2)}, size);
    area.x = std::max(frame.x, std::min(area.x, frame.right() - size.x));
    area.y = std::max(frame.y, std::min(area.y, frame.bottom() - size.y));
    const auto covers = [&](Rect other) {
      return overlap(area, other).width > 0 && overlap(area, other).height > 0;
    };
    if (std::any_of(taken.begin(), taken.end(), covers)) continue;
    side = way;
    return area;
  }
  return std::nullopt;
}

void Labels::paint(Canvas& canvas, const Viewport& viewport, const View& view, std::span<const Label> labels,
                   float scale, Elapsed clock) {
  std::vector<Rect> taken;
  taken.reserve(2 * labels.size());
  const Vec cell{viewport.cell, viewport.cell};
  for (const Label& label : labels) {
    taken.push_back(around(label.head, cell));
    // Labels also keep clear of the cells ahead of your head.
    if (!label.own.empty())
      taken.push_back(
          around(label.head + vec(view.snakes[label.member->seat].heading) * viewport.cell, cell));
  }
  const auto paint_one = [&](const Label& label) {
    const SnakeView& snake = view.snakes[label.member->seat];
    const bool announced = !label.own.empty() && snake.state == SnakeState::Starting;
    if (announced) paint_start(canvas, viewport, snake, label, scale, clock);
    if (snake.warded)
      canvas.ring(label.head, 0.8F * viewport.cell, 0.08F * viewport.cell,
                  colour_of(Item::Flute).faded(0.85F));
    // Your own name would only hide the cell ahead.
    const bool bubble = announced || !label.emote.empty();
    if (!label.own.empty() && !bubble) return;

    const std::string text = bubble ? std::string(announced ? label.own : label.emote)
                                    : label.member->name + (snake.away ? " (away)" : "");
    const bool health = view.traits.health && !bubble;
    TextStyle type{(announced ? 18 : 13) * scale, kBlack.faded(0.6F), Weight::Bold, Align::Centre};
    const Vec size{canvas.width_of(text, type) + (bubble ? 14 : 4) * scale,
                   type.size + (bubble || health ? 6 : 1) * scale};
    Direction& side = sides_[label.member->seat];
    const float clearance = 0.65F * viewport.cell;
    std::optional<Rect> area = place_label(label.head, clearance, size, viewport.frame, taken, side);
    // In a crowd, your own may cover another head.
    const std::array own_head{around(label.head, cell)};
    if (!area && announced) area = place_label(label.head, clearance, size, viewport.frame, own_head, side);
    if (!area) return;
    taken.push_back(*area);
    const Vec at = area->centre() - Vec{0, health ? 2 * scale : 0};
    const Colour colour = blend(style_of(label.member->look).colour, kWhite, 0.6F);
    if (bubble) {
      canvas.box(*area, size.y, announced ? kWhite : colour);
    } else {
      for (const Direction way : kDirections)
        canvas.text(text, at + vec(way) * std::max(1.F, std::round(scale)), type);
    }
    type.colour = bubble ? kBackground : colour;
    canvas.text(text, at, type);
    if (health) paint_health(canvas, around(at + Vec{0, 10 * scale}, Vec{28, 3} * scale), snake.health);
  };
  for (const bool first : {true, false}) {
    for (const Label& label : labels) {
      if (first == (!label.own.empty() || !label.emote.empty())) paint_one(label);
    }
  }
}

}  // namespace snakepit::client::gui
