#include "client/gui/motion/board_animation.hpp"

namespace snakepit::client::gui {

TickTiming timing_of(const Session& session) {
  constexpr Duration kMinMargin = Millis(4);
  constexpr Duration kMaxMargin = Millis(60);
  const View& view = session.view();
  const ServerClock& clock = session.server_clock();
  TickTiming timing{.tick = view.tick, .period = view.schedule.period, .downlink = clock.round_trip() / 2};
  const std::optional<Micros> due = newest_tick_due(view, clock);
  if (!due) return timing;
  timing.due = clock.local(*due);
  timing.uplink = clock.uplink();
  timing.margin = std::min(kMinMargin + clock.uplink_jitter() * 3 / 2, kMaxMargin);
  return timing;
}

void BoardAnimation::on_snapshot(const View& view, const TickTiming& timing, Time arrived) {
  timeline_.arrived(timing, arrived);
  snakes_.resize(view.snakes.size());
  for (std::size_t seat = 0; seat < snakes_.size(); ++seat) {
    snakes_[seat].follow(view, static_cast<SeatId>(seat));
  }
  if (view.happened.scrolled || view.progress.phase == Phase::Countdown) scrolled_at_ = view.tick;
}

void BoardAnimation::advance(const View& view, const TickTiming& timing, const LocalTurns& first, Time now,
                             const LocalTurns& second) {
  timeline_.advance(timing, now);
  for (std::size_t seat = 0; seat < std::min(snakes_.size(), view.snakes.size()); ++seat) {
    const SnakeView& snake = view.snakes[seat];
    FrameInput frame{
        .position = timeline_.others(), .step = timeline_.step(), .step_ticks = timeline_.step_ticks()};
    const LocalTurns& player = second.seat == seat ? second : first;
    if (player.seat == seat && !snake.away && !snake.body.empty()) {
      frame.position = timeline_.own();
      if (!player.turns.empty()) frame.look_toward = player.turns.back().direction;
      if (snake.state == SnakeState::Alive || !player.turns.empty())
        frame.ahead = path_ahead(view, static_cast<SeatId>(seat), player.turns, timing);
    }
    snakes_[seat].advance(frame);
  }
  scroll(view);
}

void BoardAnimation::scroll(const View& view) {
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
