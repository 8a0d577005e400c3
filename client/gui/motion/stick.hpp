// An analogue stick as four keys.
#pragma once

#include <optional>

#include "client/gui/motion/geometry.hpp"

namespace snakepit::client::gui {

class Stick {
 public:
  // The direction that this tilt has just entered. It keeps the last until another is clearly nearer, so a
  // stick that rests on a diagonal does not chatter.
  std::optional<Direction> push(Vec tilt) {
    constexpr float kPressed = 0.6F;
    constexpr float kReleased = 0.35F;
    constexpr float kClearly = 0.2F;
    if (held_ && dot(tilt, vec(*held_)) < kReleased) held_.reset();
    const Direction nearest =
        *std::max_element(kDirections.begin(), kDirections.end(),
                          [&](Direction a, Direction b) { return dot(tilt, vec(a)) < dot(tilt, vec(b)); });
    const float needed = held_ ? std::max(kPressed, dot(tilt, vec(*held_)) + kClearly) : kPressed;
    if (dot(tilt, vec(nearest)) < needed) return std::nullopt;
    return held_ = nearest;
  }

 private:
  std::optional<Direction> held_;
};

}  // namespace snakepit::client::gui
