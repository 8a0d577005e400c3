#include "client/gui/motion/timeline.hpp"

namespace snakepit::client::gui {
namespace {

// Reach that is kept spare, so that a snapshot a little later than usual does not halt the head.
constexpr double kSpareTicks = 0.3;
constexpr Elapsed kCorrection = Millis(70);
constexpr Elapsed kMaxUsualStep = Millis(50);
// Limits how far one late snapshot moves the delay estimate.
constexpr Elapsed kMaxDelayRise = Millis(30);

}  // namespace

void Timeline::arrived(const TickTiming& timing, Time at) {
  if (!timing.due) return;
  const Elapsed excess = std::clamp<Elapsed>(at - *timing.due - usual_delay_, -kMaxDelayRise, kMaxDelayRise);
  usual_delay_ += excess * (excess.count() > 0 ? 0.5F : 0.03F);
}

void Timeline::advance(const TickTiming& timing, Time now) {
  step_ = now - now_.value_or(now);
  now_ = now;
  step_ticks_ = step_ / timing.period;
  usual_step_ += (std::min(step_, kMaxUsualStep) - usual_step_) * 0.05F;
  const double newest = timing.tick;
  if (!timing.due) {
    settle(others_, newest);
    settle(own_, newest);
    return;
  }
  const double on_server = newest + Elapsed(now - *timing.due) / timing.period;
  const double delay = std::max<Elapsed>(usual_delay_, timing.downlink) / timing.period;
  // A key pressed during one frame is read at the start of the next.
  const double wanted_lead = (timing.uplink + timing.margin + usual_step_) / timing.period;
  // Cap the lead at high latency, or the head stutters.
  const double lead = std::min(wanted_lead, kMaxReachTicks - kSpareTicks - delay);
  follow(others_, on_server - 1 - delay, newest, 0);
  follow(own_, on_server - 1 + lead, newest, std::max(kMinReachTicks, lead + delay + kSpareTicks));
}

// Advances at 0 to 2 times the game's speed to reach the target, and never beyond the reach.
void Timeline::follow(double& position, double target, double newest, double reach) const {
  const double limit = newest + reach;
  if (position < newest - kMaxTicksBehind || position > newest + kMaxReachTicks + 1) {
    position = std::clamp(target, newest - 2, limit);
    return;
  }
  const double step = step_ticks_;
  const double error = target - (position + step);
  position = std::min(
      limit, position + step + std::clamp(error * smoothing_factor(step_, kCorrection), -step, step));
}

// Advances to the target at the game's speed, or faster when more than a tick behind.
void Timeline::settle(double& position, double target) const {
  const double gap = target - position;
  const double step = step_ticks_ * std::max(1.0, gap);
  position = gap > kMaxTicksBehind || gap < -1 ? target : position + std::clamp(gap, -step, step);
}

}  // namespace snakepit::client::gui
