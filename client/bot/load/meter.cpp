#include "client/bot/load/meter.hpp"

#include <utility>

namespace snakepit::client::bot::load {
namespace {

constexpr int kCatchUpTicks = 2;

std::optional<Duration> lateness(const View& view, Tick tick, const ArrivalClock& clock, Time now) {
  const std::optional<Time> expected = clock.arrival_of(view.schedule.due_at(tick));
  if (!expected || view.schedule.due == Micros::zero()) return std::nullopt;
  return now - *expected;
}

}  // namespace

void Meter::take(const View& view, const Arrival& arrival, const ArrivalClock& clock, Figures& figures) {
  if (arrival.applied == Applied::Desync) ++figures.desyncs;
  if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
  ++figures.snapshots;
  figures.snapshot_bytes += arrival.bytes;
  if (arrival.turn_latency) figures.turn_latency.add(*arrival.turn_latency);

  if (view.tick != last_tick_) {
    count_gap(arrival.at, figures);
    ticked_at_ = arrival.at;
  }

  const std::optional<Tick> last = std::exchange(last_tick_, view.tick);
  const std::uint32_t skipped = std::exchange(skipped_, view.schedule.skipped);
  if (!last) return;  // The keyframe on joining keeps to no schedule.
  if (skipped_ > skipped) figures.missed_ticks += skipped_ - skipped;
  if (view.tick > *last + 1) figures.missed_ticks += view.tick - *last - 1;
  if (view.tick != *last + 1) return;
  if (const auto late = lateness(view, view.tick, clock, arrival.at)) figures.tick_late.add(*late);
}

void Meter::count_gap(Time now, Figures& figures) const {
  if (ticked_at_) figures.longest_gap = std::max(figures.longest_gap, now - *ticked_at_);
}

std::uint64_t overdue_ticks(const View& view, const ArrivalClock& clock, Time now) {
  const Duration late = lateness(view, view.tick + 1, clock, now).value_or(Duration::zero());
  return static_cast<std::uint64_t>(std::max<std::int64_t>(late / view.schedule.period - kCatchUpTicks, 0));
}

}  // namespace snakepit::client::bot::load
