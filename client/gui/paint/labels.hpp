// The labels beside heads: names, health, emotes and, for your own snake, the start marker.
#pragma once

#include <span>

#include "client/gui/motion/camera.hpp"
#include "client/gui/paint/canvas.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::gui {

struct Label {
  const MemberView* member;
  Vec head;              // Pixels.
  std::string_view own;  // What marks it as a snake that is steered here, such as "You". Empty for another's.
  std::string_view emote;
};

// The first of the four sides of `head` where a label of that size stays in `frame` and covers nothing that
// is `taken`, keeping to `side` if it can. It sets `side`.
std::optional<Rect> place_label(Vec head, float clearance, Vec size, Rect frame, std::span<const Rect> taken,
                                Direction& side);

// No label covers a head or another label. A name for which there is no room is left out.
class Labels {
 public:
  void paint(Canvas& canvas, const Viewport& viewport, const View& view, std::span<const Label> labels,
             float scale, Elapsed clock);

 private:
  std::array<Direction, kMaxSeats> sides_{};  // A label stays on its side for as long as that is free.
};

void paint_health(Canvas& canvas, Rect bar, int health);

}  // namespace snakepit::client::gui
