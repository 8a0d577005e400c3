#include "client/gui/screens/decorations.hpp"

#include "client/gui/paint/snake.hpp"
#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

// A snake along a sine wave. Its measures are in cells, but for `head` and `cell`, which are in points.
struct WavySnake {
  Vec head;
  Vec facing{1, 0};
  float cell = 0;
  float span = 0;
  float sway = 0;
  float wavelength = 5;
  float travelled = 0;
};

void paint_wavy_snake(const Painter& painter, const WavySnake& wavy, SnakePose pose) {
  const auto point = [&](float along) {
    const float wave = std::sin((wavy.travelled - along) * 2 * kPi / wavy.wavelength);
    return wavy.facing * -along +
           right_of(wavy.facing) * (wavy.sway * wave * (0.3F + 0.7F * eased(along / 2)));
  };
  std::vector<Section> sections(static_cast<std::size_t>(wavy.span * wavy.cell / 5) + 2);
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const float along = wavy.span * static_cast<float>(i) / static_cast<float>(sections.size() - 1);
    const float thinning = saturate(2 * along / wavy.span - 1);
    sections[i] = {point(along), unit(point(along) - point(along + 0.05F)),
                   0.35F - 0.32F * thinning * thinning, along};
  }
  pose.sections = sections;
  pose.facing = pose.gaze = sections.front().forward;
  const Viewport viewport{painter.canvas().bounds(), painter.pixel(wavy.head), wavy.cell * painter.scale()};
  paint_snake(painter.canvas(), viewport, {}, pose);
}

}  // namespace

void paint_backdrop(const Painter& painter) {
  const Rect bounds = painter.bounds();
  for (SeatId lane = 0; lane < 3; ++lane) {
    const float place = lane;
    WavySnake snake{.facing = {lane == 1 ? -1.F : 1.F, 0},
                    .cell = 64 - 8 * place,
                    .span = 13,
                    .sway = 0.75F,
                    .wavelength = 7};
    const float course = bounds.width / snake.cell + snake.span + 2;
    snake.travelled =
        std::fmod(painter.seconds() * (0.7F + 0.2F * place) + course * (0.62F - 0.13F * place), course);
    const float from_edge = (snake.travelled - 1) * snake.cell;
    snake.head = {lane == 1 ? bounds.width - from_edge : from_edge, bounds.height * (0.13F + 0.35F * place)};
    paint_wavy_snake(painter, snake,
                     {.style = style_of(numbered_look(lane + 1U)), .seconds = painter.seconds() + place});
  }
  painter.canvas().fill(painter.canvas().bounds(), kBackground.faded(0.87F));
}

void paint_logo(const Painter& painter, Vec centre) {
  TextStyle type{84, blend(kMint, kBackground, 0.6F), Weight::Bold, Align::Centre};
  painter.text("Snakepit", centre + Vec{0, -26}, type);
  type.colour = kInk;
  painter.text("Snakepit", centre + Vec{0, -31}, type);
  paint_wavy_snake(painter,
                   {.head = centre + Vec{110, 47},
                    .cell = 30,
                    .span = 9.6F,
                    .sway = 0.32F,
                    .wavelength = 4,
                    .travelled = 2.2F * painter.seconds()},
                   {.style = style_of({}), .seconds = painter.seconds()});
  paint_item(painter.canvas(), Item::Fruit, painter.pixel(centre + Vec{162, 46}), 34 * painter.scale(), 0);
}

void paint_swatch(const Painter& painter, Vec head, SnakeStyle style, bool own, float cell, float span) {
  paint_wavy_snake(painter, {.head = head, .cell = cell, .span = span, .sway = 0.14F, .wavelength = 2.4F},
                   {.style = style, .own = own});
}

}  // namespace snakepit::client::gui
