#include "client/gui/motion/particles.hpp"

namespace snakepit::client::gui {

void Particles::add(Vec at, const Burst& burst) {
  const auto share = [&](int least_percent) {
    return static_cast<float>(random_.between(least_percent, 100)) / 100;
  };
  for (int i = 0; i < burst.count; ++i) {
    Particle& particle = pool_[next_++ % kCapacity];
    particle = {.at = at, .colour = burst.colour};
    particle.velocity = {burst.speed * share(25), 0};
    particle.velocity = rotated(particle.velocity, 2 * kPi * share(1));
    particle.radius = burst.radius * share(45);
    particle.left = particle.lifetime = burst.lifetime * share(55);
  }
}

void Particles::advance(Elapsed step) {
  constexpr Elapsed kDrag = std::chrono::milliseconds(260);
  const float slowed = smoothing_factor(step, kDrag);
  for (Particle& particle : pool_) {
    if (!particle.alive()) continue;
    particle.at = particle.at + particle.velocity * (kDrag.count() * slowed);
    particle.velocity = particle.velocity * (1 - slowed);
    particle.left -= step;
  }
}

}  // namespace snakepit::client::gui
