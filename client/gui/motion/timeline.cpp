#include "client/gui/motion/timeline.hpp"

namespace snakepit::client::gui {
namespace {

// Caps the lead on slow links, where a larger one would make the head stutter.
constexpr double kMostLeadTicks = 0.62;
constexpr Elapsed kCorrection = Millis(70);
constexpr Elapsed kLongestUsualStep = Millis(50);
// Limits how far one late snapshot moves the delay estimate.
constexpr Elapsed kMostDelayRise = Millis(30);

}  // namespace

void Timeline::arrived(const TickTiming& timing, Time at) {
  if (!timing.due) return;
  const Elapsed excess =
      std::clamp<Elapsed>(at - *timing.due - usual_delay_, -kMostDelayRise, kMostDelayRise);
  usual_delay_ += excess * (excess.count() > 0 ? 0.5F : 0.03F);
}

void Timeline::advance(const TickTiming& timing, Time now) {
  step_ = now - now_.value_or(now);
  now_ = now;
  step_ticks_ = step_ / timing.period;
  usual_step_ += (std::min(step_, kLongestUsualStep) - usual_step_) * 0.05F;
  const double newest = timing.tick;
  if (!timing.due) {
    settle(others_, newest);
    settle(own_, newest);
    return;
  }
  const double on_server = newest + Elapsed(now - *timing.due) / timing.period;
  const double others_target =
      on_server - 1 - std::max<Elapsed>(usual_delay_, timing.downlink) / timing.period;
  // A key pressed during one frame is read at the start of the next.
  const double turn_deadline = on_server - 1 + (timing.uplink + usual_step_) / timing.period;
  const double smooth_until = on_server - 1 + kMostLeadTicks - timing.downlink / Elapsed(timing.period);
  follow(others_, others_target, newest);
  follow(own_, std::min(turn_deadline, smooth_until), newest + kReachTicks);
}

// Advances at 0 to 2 times the game's speed to reach the target, and never past the limit.
void Timeline::follow(double& position, double target, double limit) const {
  if (position < limit - kMostTicksBehind || position > limit + 1) {
    position = std::clamp(target, limit - 2, limit);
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
  position = gap > kMostTicksBehind || gap < -1 ? target : position + std::clamp(gap, -step, step);
}

bool in_time_for_next(const TickTiming& timing, Time sent_at) {
  return timing.due && sent_at + timing.uplink <= *timing.due + timing.period;
}

}  // namespace snakepit::client::gui
