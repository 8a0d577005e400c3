#include "client/gui/paint/snake.hpp"

namespace snakepit::client::gui {
namespace {

// The shader draws a shadow, or the white rim, between the body's edge and this many half widths.
constexpr float kSkinReach = 1.4F;
constexpr Vec kSkull{0.5F, 0.44F};

void paint_body(Canvas& canvas, const Lens& lens, const Board& board, const Figure& figure) {
  const Rect seen = lens.seen().inset(-1);
  const auto pattern = static_cast<float>(figure.dress.pattern + (figure.own ? 4 : 0));
  const auto add = [&](const Rib& back, const Rib& front, Vec at) {
    if (!seen.contains(at)) return;
    const Vec zero = lens.pixel(at - back.at);
    const auto vertex = [&](const Rib& rib, float side) {
      const float across = side * kSkinReach * rib.half_width;
      return Vertex{zero + (rib.at + right_of(rib.forward) * across) * lens.cell,
                    {across, rib.along},
                    {pattern, rib.half_width},
                    static_cast<float>(Shape::Skin),
                    figure.dress.colour};
    };
    canvas.add({vertex(back, -1), vertex(back, 1), vertex(front, 1), vertex(front, -1)});
  };
  // Away from the edges a rib shows once, shifted as the one before was.
  const Rect inland =
      Rect{-0.5F, -0.5F, static_cast<float>(board.width), static_cast<float>(board.height)}.inset(1);
  Vec shift;
  for (std::size_t i = figure.ribs.size() - 1; i > 0; --i) {
    const Rib& back = figure.ribs[i];
    if (inland.contains(back.at + shift)) {
      add(back, figure.ribs[i - 1], back.at + shift);
      continue;
    }
    each_image(board, back.at, 1, [&](Vec at) {
      add(back, figure.ribs[i - 1], at);
      shift = at - back.at;
    });
  }
}

// 0 to 1 and back, for `lasting` seconds in every `period`.
float now_and_then(float seconds, float period, float lasting) {
  return std::sin(kPi * saturate(std::fmod(seconds, period) / lasting));
}

void paint_tongue(Canvas& canvas, Vec head, float cell, const Figure& figure) {
  const float out = now_and_then(figure.seconds, 1.7F, 0.45F);
  if (out < 0.05F || figure.mood != Mood::Awake) return;
  constexpr Colour kTongue{255, 70, 105};
  const Vec way = rotated(figure.facing, 0.14F * std::sin(figure.seconds * 38));
  const Vec fork = head + way * (cell * (0.4F + 0.3F * out));
  canvas.line(head, fork, 0.08F * cell, kTongue);
  for (const float side : {-0.6F, 0.6F})
    canvas.line(fork, fork + rotated(way, side) * (0.17F * cell * out), 0.06F * cell, kTongue);
}

void paint_eye(Canvas& canvas, Vec at, float cell, const Figure& figure) {
  const float opacity = static_cast<float>(figure.dress.colour.alpha) / 255;
  const Colour dark = kNight.faded(opacity);
  const auto stroke = [&](Vec way) {
    canvas.line(at - way * (0.12F * cell), at + way * (0.12F * cell), 0.07F * cell, dark);
  };
  if (figure.mood == Mood::Dead) {
    stroke(rotated(figure.facing, kPi / 4));
    stroke(rotated(figure.facing, -kPi / 4));
  } else if (figure.mood == Mood::Asleep || now_and_then(figure.seconds + 2, 4.3F, 0.13F) > 0.1F) {
    stroke(figure.facing);
  } else if (figure.mood == Mood::Entranced) {
    canvas.disc(at, 0.2F * cell, kWhite);
    canvas.ring(at, (0.07F + 0.12F * std::fmod(figure.seconds * 2.5F, 1.F)) * cell, 0.06F * cell,
                {130, 40, 200});
  } else {
    canvas.disc(at, 0.2F * cell, dark.faded(0.45F));
    canvas.disc(at, 0.17F * cell, kWhite.faded(opacity));
    canvas.disc(at + figure.gaze * (0.075F * cell), 0.1F * cell, dark);
  }
}

void paint_head(Canvas& canvas, Vec at, float cell, const Figure& figure) {
  const Colour colour = figure.dress.colour;
  const Vec left = right_of(figure.facing) * -cell;
  const Vec ahead = figure.facing * cell;
  paint_tongue(canvas, at, cell, figure);
  canvas.oval(at, figure.facing, kSkull * cell, blend(colour, kWhite.faded(colour.alpha / 255.F), 0.12F),
              Shape::Ball);
  for (const float side : {-1.F, 1.F}) {
    paint_eye(canvas, at + ahead * 0.06F + left * (0.22F * side), cell, figure);
    canvas.disc(at + ahead * 0.37F + left * (0.09F * side), 0.03F * cell, kNight.faded(colour.alpha / 400.F));
  }
}

}  // namespace

void paint_snake(Canvas& canvas, const Lens& lens, const Board& board, const Figure& figure) {
  if (figure.ribs.empty()) return;
  const auto at_head = [&](auto paint) {
    each_image(board, figure.ribs.front().at, 1.5F, [&](Vec at) {
      if (lens.seen().inset(-2).contains(at)) paint(lens.pixel(at));
    });
  };
  at_head([&](Vec at) {
    if (!figure.own)
      return canvas.disc(at, 0.8F * lens.cell, kBlack.faded(figure.dress.colour.alpha / 300.F), Shape::Glow);
    canvas.disc(at, 2 * lens.cell, figure.dress.colour.faded(0.4F), Shape::Glow);
    canvas.oval(at, figure.facing, (kSkull + Vec{0.08F, 0.08F}) * lens.cell, kWhite);
  });
  paint_body(canvas, lens, board, figure);
  at_head([&](Vec at) { paint_head(canvas, at, lens.cell, figure); });
}

}  // namespace snakepit::client::gui
