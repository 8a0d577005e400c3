// When a room's next tick is due, and what its clients have been told of that.
#pragma once

#include <optional>

#include "common/grid/cell.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::server {

// Rooms fall due on this grid, so that many share one wake-up and one commit.
constexpr Millis kDeadlineGrid{5};

constexpr Time on_grid(Time time) {
  return Time(
      std::chrono::ceil<std::chrono::duration<std::int64_t, std::ratio<1, 200>>>(time.time_since_epoch()));
}

class TickSchedule {
 public:
  // Rooms with different phases tick at different points of the period, which spreads the load.
  explicit TickSchedule(std::uint32_t phase) : phase_(phase) {}

  std::optional<Time> due() const { return due_; }
  Millis period() const { return period_; }
  std::uint32_t skipped() const { return skipped_; }

  void start(Time now, Millis period) {
    constexpr std::int64_t kMostPhases = 30;
    const std::int64_t phases = std::clamp<std::int64_t>(period / kDeadlineGrid, 1, kMostPhases);
    const Time first = on_grid(now);
    start_at(first + (phases + phase_ % phases - first.time_since_epoch() / kDeadlineGrid % phases) % phases *
                         kDeadlineGrid,
             period);
  }

  void start_at(Time due, Millis period) {
    due_ = due;
    period_ = period;
  }

  void stop(Millis period) {
    due_.reset();
    period_ = period;
  }

  // Call it after a tick. After a stall, up to kCatchUp late ticks run at once, and the rest are skipped.
  void advance(Time now, Millis period) {
    constexpr std::int64_t kCatchUp = 2;
    const Time next = due_.value_or(now) + period;
    const std::int64_t skipped =
        now < next ? 0 : std::max<std::int64_t>((now - next) / period + 1 - kCatchUp, 0);
    skipped_ += static_cast<std::uint32_t>(skipped);
    start_at(next + skipped * period, period);
  }

  // Whether the last Schedule that was sent gives a wrong time for `next_tick`. True once for each change.
  bool take_change(Tick next_tick) {
    const std::optional<Time> zero = due_ ? std::optional(*due_ - period_ * next_tick) : std::nullopt;
    const bool changed = zero != sent_zero_ || period_ != sent_period_;
    sent_zero_ = zero;
    sent_period_ = period_;
    return changed;
  }

  void write(Tick next_tick, pb::Schedule& out) const {
    out.set_tick(next_tick);
    out.set_due_us(due_ ? micros_of(*due_) : 0);
    out.set_tick_ms(static_cast<std::uint32_t>(period_.count()));
    out.set_skipped(skipped_);
  }

 private:
  std::optional<Time> due_;
  Millis period_{0};
  std::optional<Time> sent_zero_;
  Millis sent_period_{0};
  std::uint32_t phase_;
  std::uint32_t skipped_ = 0;
};

}  // namespace snakepit::server
