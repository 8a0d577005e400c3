// Decides which lag warning to show. Times are in milliseconds.
import type { View } from "../view/view";
import type { ServerClock } from "./server_clock";

const SLOW_ROUND_TRIP = 120;
const UNSTEADY_SPREAD = 60;
const LATE_SNAPSHOT = 150;
// On a quicker link, a turn that misses its tick was pressed late.
const NOTICEABLE_ROUND_TRIP = 50;
const WARNING_TIME = 2000;

/** The most urgent first. */
export type Lag = "Turn arrived late" | "Updates are late" | "Unsteady network" | "Slow network";

/** When the view's tick was due, on the local clock. Absent with no schedule to go by. */
export function newestTickDue(view: View, clock: ServerClock): number | undefined {
  const { tick, dueUs, tickMs } = view.schedule;
  const scheduled = dueUs !== 0n && !view.settings.contest && clock.known && view.synced;
  return scheduled ? clock.local(dueUs) + (view.tick - tick) * tickMs : undefined;
}

// Whether a snapshot that comes now, `ticks` after the view's, is late.
function isOverdue(view: View, clock: ServerClock, ticks: number, now: number): boolean {
  const due = newestTickDue(view, clock) ?? Infinity;
  return clock.settled && now > due + ticks * view.schedule.tickMs + clock.roundTrip / 2 + LATE_SNAPSHOT;
}

export class LagMonitor {
  private lateTurnUntil = 0;
  private lateSnapshotsUntil = 0;

  /** After each delta. `lateTurn` is whether it shows that a turn missed its tick. */
  onDelta(view: View, clock: ServerClock, lateTurn: boolean, now: number): void {
    if (isOverdue(view, clock, 0, now)) this.lateSnapshotsUntil = now + WARNING_TIME;
    if (lateTurn && (clock.roundTrip > NOTICEABLE_ROUND_TRIP || this.lag(view, clock, now)))
      this.lateTurnUntil = now + WARNING_TIME;
  }

  lag(view: View, clock: ServerClock, now: number): Lag | undefined {
    if (!clock.settled) return undefined;
    if (now < this.lateTurnUntil) return "Turn arrived late";
    if (now < this.lateSnapshotsUntil || isOverdue(view, clock, 1, now)) return "Updates are late";
    if (clock.roundTripSpread > UNSTEADY_SPREAD) return "Unsteady network";
    return clock.roundTrip > SLOW_ROUND_TRIP ? "Slow network" : undefined;
  }
}
