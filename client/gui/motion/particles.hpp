// Particles from a fixed pool. When the pool is full, the oldest are reused.
#pragma once

#include <array>

#include "client/gui/motion/colour.hpp"
#include "common/grid/random.hpp"

namespace snakepit::client::gui {

struct Particle {
  Vec at;
  Vec velocity;  // Cells a second.
  float radius = 0;
  Elapsed left{};
  Elapsed lifetime{};
  Colour colour;

  bool alive() const { return left.count() > 0; }
  float life_left() const { return left / lifetime; }
};

struct Burst {
  Colour colour;
  int count = 0;
  float speed = 0;  // Each of these three is the most that a particle gets.
  float radius = 0;
  Elapsed lifetime{};
};

class Particles {
 public:
  static constexpr std::size_t kCapacity = 1024;

  void add(Vec at, const Burst& burst);
  void advance(Elapsed step);
  // Includes expired particles.
  const std::array<Particle, kCapacity>& all() const { return pool_; }

 private:
  std::array<Particle, kCapacity> pool_{};
  std::size_t next_ = 0;
  Random random_;
};

}  // namespace snakepit::client::gui
