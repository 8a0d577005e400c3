#include "client/load/stream_meter.hpp"

#include <utility>

namespace snakepit::client::load {
namespace {

constexpr int kCatchUpTicks = 2;

// Nothing while the room does not tick.
std::optional<Time> expected_arrival(const View& view, Tick tick, const ArrivalClock& clock) {
  return view.schedule.due == Micros::zero() ? std::nullopt : clock.arrival_of(view.schedule.due_at(tick));
}

// Ticks too late for the server to catch up.
std::uint64_t overdue_ticks(std::optional<Time> next_tick_due, Duration period, Time now) {
  const Duration late = now - next_tick_due.value_or(now);
  return static_cast<std::uint64_t>(std::max<std::int64_t>(late / period - kCatchUpTicks, 0));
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
  std::uint64_t missed = skipped_ > skipped ? skipped_ - skipped : 0;
  if (view.tick > *last + 1) missed += view.tick - *last - 1;
  // A restarted server goes on from the tick that it saved, so the outage leaves no gap in the numbers.
  if (outage_ && view.tick != *last) {
    missed = std::max(missed, overdue_ticks(outage_->next_tick_due, outage_->period, arrival.at));
    outage_.reset();
  }
  counters.missed_ticks += missed;
  if (view.tick != *last + 1) return;
  if (const auto expected = expected_arrival(view, view.tick, clock))
    counters.tick_late.add(arrival.at - *expected);
}

void StreamMeter::interrupt(const View& view, const ArrivalClock& clock) {
  if (!outage_) outage_ = {expected_arrival(view, view.tick + 1, clock), view.schedule.period};
}

void StreamMeter::add_overdue(const View& view, const ArrivalClock& clock, Time now,
                              Counters& counters) const {
  counters.missed_ticks +=
      outage_ ? overdue_ticks(outage_->next_tick_due, outage_->period, now)
              : overdue_ticks(expected_arrival(view, view.tick + 1, clock), view.schedule.period, now);
  count_gap(now, counters);
}

void StreamMeter::count_gap(Time now, Counters& counters) const {
  if (ticked_at_) counters.longest_gap = std::max(counters.longest_gap, now - *ticked_at_);
}

}  // namespace snakepit::client::load
