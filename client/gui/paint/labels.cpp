#include "client/gui/paint/labels.hpp"

#include "client/gui/paint/palette.hpp"
#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

// Rings close in on the head, and arrows run the way that it will go.
void paint_start(Canvas& canvas, const Viewport& viewport, const SnakeView& snake, const Label& label) {
  const float timing = std::fmod(label.clock.count() * 1.3F, 1.F);
  canvas.ring(label.head, viewport.cell * (1 + 3 * (1 - timing) * (1 - timing)), 3 * label.scale,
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

void paint_label(Canvas& canvas, const Viewport& viewport, const View& view, const Label& label) {
  if (!viewport.frame.contains(label.head)) return;
  const SnakeView& snake = view.snakes[label.member.seat];
  const bool announced = label.own && snake.state == SnakeState::Starting;
  if (announced) paint_start(canvas, viewport, snake, label);
  if (snake.warded)
    canvas.ring(label.head, 0.8F * viewport.cell, 0.08F * viewport.cell, colour_of(Item::Flute).faded(0.85F));

  // Your own name would only hide the cell ahead.
  if (label.own && !announced) return;

  const float scale = label.scale;
  const std::string name = announced ? "You" : snake.away ? label.member.name + " (away)" : label.member.name;
  TextStyle type{(announced ? 18 : 13) * scale, kBlack.faded(0.6F), Weight::Bold, Align::Centre, 150 * scale};
  const Vec size{canvas.width_of(name, type) + 14 * scale, type.size + 6 * scale};
  // Above the head, or below it at the top edge, and never cut off at the sides.
  const float lift = 0.7F * viewport.cell + size.y / 2 + (view.traits.health ? 5 * scale : 0);
  const bool below =
      label.head.y - lift - size.y / 2 < viewport.frame.y || (announced && snake.heading == Direction::Up);
  const Vec at{
      std::max(viewport.frame.x + size.x / 2, std::min(label.head.x, viewport.frame.right() - size.x / 2)),
      label.head.y + (below ? lift : -lift)};
  if (announced) {
    canvas.box(around(at, size), size.y, kWhite);
    type.colour = kBackground;
  } else {
    for (const Direction way : kDirections)
      canvas.text(name, at + vec(way) * std::max(1.F, std::round(scale)), type);
    type.colour = blend(style_of(label.member.seat).colour, kWhite, 0.6F);
  }
  canvas.text(name, at, type);
  if (view.traits.health && !announced) {
    paint_health(canvas, around(at + Vec{0, 11 * scale}, Vec{32, 3} * scale), snake.health);
  }
}

}  // namespace snakepit::client::gui
