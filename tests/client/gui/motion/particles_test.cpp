#include "client/gui/motion/particles.hpp"

#include <gtest/gtest.h>

namespace snakepit::client::gui {
namespace {

std::ptrdiff_t living(const Particles& particles, Colour colour) {
  return std::count_if(particles.all().begin(), particles.all().end(),
                       [&](const Particle& one) { return one.alive() && one.colour == colour; });
}

TEST(Particles, FlyOutAndDie) {
  Particles particles;
  particles.add({5, 5}, {kWhite, 10, 8, 0.1F, Elapsed(1)});
  particles.advance(Elapsed(0.5F));
  EXPECT_EQ(living(particles, kWhite), 10);
  EXPECT_GT(length(particles.all()[0].at - Vec{5, 5}), 0.3F);
  particles.advance(Elapsed(0.5F));
  EXPECT_EQ(living(particles, kWhite), 0);
}

TEST(Particles, TheOldestMakeWayInAFullPool) {
  Particles particles;
  particles.add({}, {kWhite, Particles::kCapacity, 1, 1, Elapsed(1)});
  particles.add({}, {kBlack, 24, 1, 1, Elapsed(1)});
  EXPECT_EQ(living(particles, kBlack), 24);
  EXPECT_EQ(living(particles, kWhite), Particles::kCapacity - 24);
}

}  // namespace
}  // namespace snakepit::client::gui
