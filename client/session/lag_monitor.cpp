#include "client/session/lag_monitor.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kSlowRoundTrip = Millis(120);
constexpr Duration kUnsteadySpread = Millis(60);
constexpr Duration kLateSnapshot = Millis(150);
// On a quicker link, a turn that misses its tick was pressed late.
constexpr Duration kNoticeableRoundTrip = Millis(50);
constexpr Duration kWarningTime = Seconds(2);

// Whether a snapshot that comes now, `ticks` after the view's, is late.
bool is_overdue(const View& view, const ServerClock& clock, int ticks, Time now) {
  const std::optional<Micros> due = newest_tick_due(view, clock);
  return due && clock.settled() &&
         now > clock.local(*due) + ticks * view.schedule.period + clock.round_trip() / 2 + kLateSnapshot;
}

}  // namespace

std::string_view describe(Lag lag) {
  switch (lag) {
    case Lag::LateTurn: return "Turn arrived late";
    case Lag::LateSnapshots: return "Updates are late";
    case Lag::Unsteady: return "Unsteady network";
    case Lag::Slow: return "Slow network";
  }
  return "";
}

std::optional<Micros> newest_tick_due(const View& view, const ServerClock& clock) {
  const bool scheduled = view.schedule.due != Micros(0) && !view.room.contest && clock.known();
  // No true schedule is this far from its tick, and the bound keeps the arithmetic in range.
  const bool near = std::abs(std::int64_t{view.tick} - view.schedule.tick) < 1 << 26;
  return scheduled && near && view.synced ? std::optional(view.schedule.due_at(view.tick)) : std::nullopt;
}

void LagMonitor::on_delta(const View& view, const ServerClock& clock, bool late_turn, Time now) {
  if (is_overdue(view, clock, 0, now)) late_snapshots_until_ = now + kWarningTime;
  if (late_turn && (clock.round_trip() > kNoticeableRoundTrip || lag(view, clock, now)))
    late_turn_until_ = now + kWarningTime;
}

std::optional<Lag> LagMonitor::lag(const View& view, const ServerClock& clock, Time now) const {
  if (!clock.settled()) return std::nullopt;
  if (now < late_turn_until_) return Lag::LateTurn;
  if (now < late_snapshots_until_ || is_overdue(view, clock, 1, now)) return Lag::LateSnapshots;
  if (clock.round_trip_spread() > kUnsteadySpread) return Lag::Unsteady;
  if (clock.round_trip() > kSlowRoundTrip) return Lag::Slow;
  return std::nullopt;
}

}  // namespace snakepit::client
