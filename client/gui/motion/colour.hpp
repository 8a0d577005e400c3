#pragma once

#include <cstdint>

#include "client/gui/motion/geometry.hpp"

namespace snakepit::client::gui {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend constexpr bool operator==(Colour, Colour) = default;

  constexpr Colour faded(float opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(static_cast<float>(alpha) * saturate(opacity))};
  }
};

constexpr Colour kWhite{255, 255, 255};
constexpr Colour kBlack{0, 0, 0};

constexpr Colour blend(Colour from, Colour to, float share) {
  const auto part = [t = saturate(share)](float a, float b) {
    return static_cast<std::uint8_t>(a + (b - a) * t);
  };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue),
          part(from.alpha, to.alpha)};
}

}  // namespace snakepit::client::gui
