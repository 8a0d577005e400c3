#include "client/gui/motion/timeline.hpp"

namespace snakepit::client::gui {
namespace {

// On a slower link, control gives way before smoothness does: a head that led by more would stop and start.
constexpr double kMostLeadTicks = 0.62;
constexpr Elapsed kCorrection = Millis(70);
constexpr Elapsed kLongestUsualStep = Millis(50);
// One very late snapshot is a stall, not news about the link.
constexpr Elapsed kMostDelayRise = Millis(30);

}  // namespace

void Timeline::arrived(const Beat& beat, Time at) {
  if (!beat.due) return;
  const Elapsed excess = std::clamp<Elapsed>(at - *beat.due - usual_delay_, -kMostDelayRise, kMostDelayRise);
  usual_delay_ += excess * (excess.count() > 0 ? 0.5F : 0.03F);
}

void Timeline::advance(const Beat& beat, Time now) {
  step_ = now - now_.value_or(now);
  now_ = now;
  step_ticks_ = step_ / beat.period;
  usual_step_ += (std::min(step_, kLongestUsualStep) - usual_step_) * 0.05F;
  const double newest = beat.tick;
  if (!beat.due) {
    settle(others_, newest);
    settle(own_, newest);
    return;
  }
  const double on_server = newest + Elapsed(now - *beat.due) / beat.period;
  const double others_target = on_server - 1 - std::max<Elapsed>(usual_delay_, beat.downlink) / beat.period;
  // A key pressed during one frame is read at the start of the next.
  const double last_call = on_server - 1 + (beat.uplink + usual_step_) / beat.period;
  const double smooth_until = on_server - 1 + kMostLeadTicks - beat.downlink / Elapsed(beat.period);
  follow(others_, others_target, newest);
  follow(own_, std::min(last_call, smooth_until), newest + kReachTicks);
}

// Runs at the game's speed, between a halt and twice that to close on the target, and never past the limit.
void Timeline::follow(double& position, double target, double limit) const {
  if (position < limit - kMostTicksBehind || position > limit + 1) {
    position = std::clamp(target, limit - 2, limit);
    return;
  }
  const double step = step_ticks_;
  const double error = target - (position + step);
  position = std::min(limit, position + step + std::clamp(error * closing(step_, kCorrection), -step, step));
}

// Walks to the target at the game's speed, and faster the more that it has fallen behind.
void Timeline::settle(double& position, double target) const {
  const double gap = target - position;
  const double step = step_ticks_ * std::max(1.0, gap);
  position = gap > kMostTicksBehind || gap < -1 ? target : position + std::clamp(gap, -step, step);
}

bool in_time_for_next(const Beat& beat, Time sent_at) {
  return beat.due && sent_at + beat.uplink <= *beat.due + beat.period;
}

}  // namespace snakepit::client::gui
