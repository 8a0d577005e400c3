#include "client/gui/motion/stage.hpp"

namespace snakepit::client::gui {

Beat beat_of(const View& view, const ServerClock& clock) {
  Beat beat{.tick = view.tick, .period = view.schedule.period, .downlink = clock.round_trip() / 2};
  const bool scheduled = view.schedule.due != Micros(0) && !view.room.contest && clock.known();
  // No true schedule is this far from its tick, and the bound keeps the arithmetic in range.
  const bool near = std::abs(std::int64_t{view.tick} - view.schedule.tick) < 1 << 26;
  if (!scheduled || !near || !view.synced) return beat;
  const Micros due = view.schedule.due_at(view.tick);
  beat.due = clock.local(due);
  beat.uplink = clock.local(due) - clock.send_by(due);
  return beat;
}

void Stage::take(const View& view, const Beat& beat, Time arrived) {
  timeline_.arrived(beat, arrived);
  serpents_.resize(view.snakes.size());
  for (std::size_t seat = 0; seat < serpents_.size(); ++seat) {
    serpents_[seat].follow(view, static_cast<SeatId>(seat));
  }
  if (view.happened.scrolled || view.progress.phase == Phase::Countdown) scrolled_at_ = view.tick;
}

void Stage::advance(const View& view, const Beat& beat, const Steering& steering, Time now) {
  timeline_.advance(beat, now);
  for (std::size_t seat = 0; seat < std::min(serpents_.size(), view.snakes.size()); ++seat) {
    const SnakeView& snake = view.snakes[seat];
    Stride stride{
        .position = timeline_.others(), .step = timeline_.step(), .step_ticks = timeline_.step_ticks()};
    if (steering.seat == seat && !snake.away) {
      stride.position = timeline_.own();
      stride.leads = true;
      stride.glance = steering.last_turn;
      if (!snake.entranced && in_time_for_next(beat, steering.first_sent_at))
        stride.turn = steering.first_turn;
    }
    serpents_[seat].advance(stride);
  }
  scroll(view);
}

void Stage::scroll(const View& view) {
  auto target = static_cast<float>(view.board.origin);
  if (view.traits.scrolls && view.progress.phase != Phase::Countdown && view.progress.scroll_ticks > 0) {
    target += saturate(static_cast<float>(timeline_.others() + 1 - scrolled_at_) /
                       static_cast<float>(view.progress.scroll_ticks));
  }
  const float gap = target - origin_;
  origin_ =
      std::abs(gap) > 2 ? target : origin_ + std::clamp(gap, -timeline_.step_ticks(), timeline_.step_ticks());
}

}  // namespace snakepit::client::gui
