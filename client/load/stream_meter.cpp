#include "client/load/stream_meter.hpp"

#include <utility>

namespace snakepit::client::load {
namespace {

constexpr int kCatchUpTicks = 2;

std::optional<Duration> lateness(const View& view, Tick tick, const ArrivalClock& clock, Time now) {
  const std::optional<Time> expected = clock.arrival_of(view.schedule.due_at(tick));
  if (!expected || view.schedule.due == Micros::zero()) return std::nullopt;
  return now - *expected;
}

}  // namespace

void StreamMeter::measure(const View& view, const Arrival& arrival, const ArrivalClock& clock,
                          Counters& counters) {
  if (arrival.applied == Applied::Desync) ++counters.desyncs;
  if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
  ++counters.snapshots;
  counters.snapshot_bytes += arrival.bytes;
  if (arrival.turn_latency) counters.turn_latency.add(*arrival.turn_latency);

  if (view.tick != last_tick_) {
    count_gap(arrival.at, counters);
    ticked_at_ = arrival.at;
  }

  const std::optional<Tick> last = std::exchange(last_tick_, view.tick);
  const std::uint32_t skipped = std::exchange(skipped_, view.schedule.skipped);
  if (!last) return;  // The first keyframe is not sent on schedule.
  if (skipped_ > skipped) counters.missed_ticks += skipped_ - skipped;
  if (view.tick > *last + 1) counters.missed_ticks += view.tick - *last - 1;
  if (view.tick != *last + 1) return;
  if (const auto late = lateness(view, view.tick, clock, arrival.at)) counters.tick_late.add(*late);
}

void StreamMeter::count_gap(Time now, Counters& counters) const {
  if (ticked_at_) counters.longest_gap = std::max(counters.longest_gap, now - *ticked_at_);
}

std::uint64_t overdue_ticks(const View& view, const ArrivalClock& clock, Time now) {
  const Duration late = lateness(view, view.tick + 1, clock, now).value_or(Duration::zero());
  return static_cast<std::uint64_t>(std::max<std::int64_t>(late / view.schedule.period - kCatchUpTicks, 0));
}

}  // namespace snakepit::client::load
