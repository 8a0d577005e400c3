// Points and rectangles. On the board a unit is a cell, and cell (x, y) has its centre at (x, y).
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>

#include "common/grid/cell.hpp"

namespace snakepit::client::gui {

using Elapsed = std::chrono::duration<float>;

constexpr float kPi = std::numbers::pi_v<float>;

struct Vec {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec, Vec) = default;
  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
};

constexpr Vec vec(Cell cell) { return {static_cast<float>(cell.x), static_cast<float>(cell.y)}; }
constexpr Vec vec(Direction direction) { return vec(offset(direction)); }
constexpr float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
// A quarter turn clockwise, as seen on the screen.
constexpr Vec right_of(Vec v) { return {-v.y, v.x}; }
inline float length(Vec v) { return std::sqrt(dot(v, v)); }
inline Vec unit(Vec v) { return v * (1 / std::max(length(v), 1e-6F)); }
inline Vec rotated(Vec v, float radians) { return v * std::cos(radians) + right_of(v) * std::sin(radians); }

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  friend constexpr bool operator==(Rect, Rect) = default;

  constexpr float right() const { return x + width; }
  constexpr float bottom() const { return y + height; }
  constexpr Vec centre() const { return {x + width / 2, y + height / 2}; }
  constexpr Vec size() const { return {width, height}; }
  constexpr Rect inset(float by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
  constexpr bool contains(Vec p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
};

constexpr Rect around(Vec centre, Vec size) {
  return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

constexpr Rect overlap(Rect a, Rect b) {
  const float x = std::max(a.x, b.x);
  const float y = std::max(a.y, b.y);
  return {x, y, std::max(0.F, std::min(a.right(), b.right()) - x),
          std::max(0.F, std::min(a.bottom(), b.bottom()) - y)};
}

constexpr float saturate(float value) { return std::clamp(value, 0.F, 1.F); }

// 0 to 1 with a gentle start and end.
constexpr float eased(float value) {
  const float t = saturate(value);
  return t * t * (3 - 2 * t);
}

// The share of a gap that closes in `step`, whatever the frame rate.
inline float smoothing_factor(Elapsed step, Elapsed time_constant) {
  return 1 - std::exp(-step / time_constant);
}

}  // namespace snakepit::client::gui
