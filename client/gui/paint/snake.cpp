#include "client/gui/paint/snake.hpp"

namespace snakepit::client::gui {
namespace {

// The shader draws a shadow, or the white rim, between the body's edge and this many half widths.
constexpr float kSkinReach = 1.4F;
constexpr Vec kSkull{0.5F, 0.44F};

void paint_body(Canvas& canvas, const Viewport& viewport, const Board& board, const SnakePose& pose) {
  const Rect seen = viewport.seen().inset(-1);
  const auto pattern = static_cast<float>(pose.style.pattern + (pose.own ? kSnakePatterns.size() : 0));
  const auto add = [&](const Section& back, Section front, Vec at) {
    if (!seen.contains(at)) return;
    front.at = front.at - back.jump;
    const Vec zero = viewport.pixel(at - back.at);
    const auto vertex = [&](const Section& section, float side) {
      const float across = side * kSkinReach * section.half_width;
      return Vertex{zero + (section.at + right_of(section.forward) * across) * viewport.cell,
                    {across, section.along},
                    {pattern, section.half_width},
                    static_cast<float>(Shape::Skin),
                    pose.style.colour};
    };
    canvas.add({vertex(back, -1), vertex(back, 1), vertex(front, 1), vertex(front, -1)});
  };
  // Away from the edges a section is drawn once, with the same shift as the previous one.
  const Rect interior =
      Rect{-0.5F, -0.5F, static_cast<float>(board.width), static_cast<float>(board.height)}.inset(1);
  Vec shift;
  for (std::size_t i = pose.sections.size() - 1; i > 0; --i) {
    const Section& back = pose.sections[i];
    // The piece that passes a warp shows at both of its ends.
    if (back.jump != Vec{}) {
      const Section out{back.at + back.jump, back.forward, back.half_width, back.along};
      each_wrapped_copy(board, out.at, 1, [&](Vec at) { add(out, pose.sections[i - 1], at); });
    }
    if (interior.contains(back.at + shift)) {
      add(back, pose.sections[i - 1], back.at + shift);
      continue;
    }
    each_wrapped_copy(board, back.at, 1, [&](Vec at) {
      add(back, pose.sections[i - 1], at);
      shift = at - back.at;
    });
  }
}

// 0 to 1 and back, for `lasting` seconds in every `period`.
float pulse(float seconds, float period, float lasting) {
  return std::sin(kPi * saturate(std::fmod(seconds, period) / lasting));
}

void paint_tongue(Canvas& canvas, Vec head, float cell, const SnakePose& pose) {
  const float out = pulse(pose.seconds, 1.7F, 0.45F);
  if (out < 0.05F || pose.expression != Expression::Awake) return;
  constexpr Colour kTongue{255, 70, 105};
  const Vec way = rotated(pose.facing, 0.14F * std::sin(pose.seconds * 38));
  const Vec fork = head + way * (cell * (0.4F + 0.3F * out));
  canvas.line(head, fork, 0.08F * cell, kTongue);
  for (const float side : {-0.6F, 0.6F})
    canvas.line(fork, fork + rotated(way, side) * (0.17F * cell * out), 0.06F * cell, kTongue);
}

void paint_eye(Canvas& canvas, Vec at, float cell, const SnakePose& pose) {
  const float opacity = static_cast<float>(pose.style.colour.alpha) / 255;
  const Colour dark = kBackground.faded(opacity);
  const auto stroke = [&](Vec way) {
    canvas.line(at - way * (0.12F * cell), at + way * (0.12F * cell), 0.07F * cell, dark);
  };
  if (pose.expression == Expression::Dead) {
    stroke(rotated(pose.facing, kPi / 4));
    stroke(rotated(pose.facing, -kPi / 4));
  } else if (pose.expression == Expression::Asleep || pulse(pose.seconds + 2, 4.3F, 0.13F) > 0.1F) {
    stroke(pose.facing);
  } else if (pose.expression == Expression::Entranced) {
    canvas.disc(at, 0.2F * cell, kWhite);
    canvas.ring(at, (0.07F + 0.12F * std::fmod(pose.seconds * 2.5F, 1.F)) * cell, 0.06F * cell,
                {130, 40, 200});
  } else {
    canvas.disc(at, 0.2F * cell, dark.faded(0.45F));
    canvas.disc(at, 0.17F * cell, kWhite.faded(opacity));
    canvas.disc(at + pose.gaze * (0.075F * cell), 0.1F * cell, dark);
  }
}

void paint_head(Canvas& canvas, Vec at, float cell, const SnakePose& pose) {
  const Colour colour = pose.style.colour;
  const Vec left = right_of(pose.facing) * -cell;
  const Vec ahead = pose.facing * cell;
  paint_tongue(canvas, at, cell, pose);
  canvas.oval(at, pose.facing, kSkull * cell, blend(colour, kWhite.faded(colour.alpha / 255.F), 0.12F),
              Shape::Ball);
  for (const float side : {-1.F, 1.F}) {
    paint_eye(canvas, at + ahead * 0.06F + left * (0.22F * side), cell, pose);
    canvas.disc(at + ahead * 0.37F + left * (0.09F * side), 0.03F * cell,
                kBackground.faded(colour.alpha / 400.F));
  }
}

}  // namespace

void paint_snake(Canvas& canvas, const Viewport& viewport, const Board& board, const SnakePose& pose) {
  if (pose.sections.empty()) return;
  const auto at_head = [&](auto paint) {
    each_wrapped_copy(board, pose.sections.front().at, 1.5F, [&](Vec at) {
      if (viewport.seen().inset(-2).contains(at)) paint(viewport.pixel(at));
    });
  };
  at_head([&](Vec at) {
    if (!pose.own)
      return canvas.disc(at, 0.8F * viewport.cell, kBlack.faded(pose.style.colour.alpha / 300.F),
                         Shape::Glow);
    canvas.disc(at, 2 * viewport.cell, pose.style.colour.faded(0.4F), Shape::Glow);
    canvas.oval(at, pose.facing, (kSkull + Vec{0.08F, 0.08F}) * viewport.cell, kWhite);
  });
  paint_body(canvas, viewport, board, pose);
  at_head([&](Vec at) { paint_head(canvas, at, viewport.cell, pose); });
}

}  // namespace snakepit::client::gui
