// Which moment of the game a frame shows. Positions are in ticks: at T a head is on the centre of the cell that
// tick T gave it. Other snakes run just behind the newest snapshot. Yours runs ahead of them, so that its head
// crosses a cell's centre at the last instant when a key still reaches the server in time to turn in that cell.
// The server holds an early turn until its tick, so yours leads by a margin for jitter as well.
import { newestTickDue } from "../session/lag_monitor";
import type { Session } from "../session/session";
import { clamp, closing } from "./plane";

// How far past its newest cell's centre your head may glide while the next snapshot is on its way: the least on a
// quick link, and the most on a slow one.
const MIN_REACH_TICKS = 0.75;
export const MAX_REACH_TICKS = 2.5;
/** Further behind than this, drawing skips ahead instead of hurrying. */
export const MAX_TICKS_BEHIND = 8;
// Reach that is kept spare, so that a snapshot a little later than usual does not halt the head.
const SPARE_TICKS = 0.3;
const MIN_MARGIN_MS = 4;
const MAX_MARGIN_MS = 60;
const MAX_USUAL_STEP_MS = 50;
const CORRECTION_MS = 70;
// Limits how far one late snapshot moves the delay estimate.
const MAX_DELAY_RISE_MS = 30;

/** What is known of the newest tick. Times are in milliseconds on the local clock. */
export interface TickTiming {
  tick: number;
  period: number;
  /** Absent with no schedule to go by: a pause, a contest, a replay. */
  due?: number;
  /** A turn must leave this long before its tick is due. */
  uplink: number;
  downlink: number;
  /** How much sooner than `uplink` a turn should leave, in case it is slow. */
  margin: number;
}

/** The timing of a live room's newest tick. */
export function timingOf(session: Session): TickTiming {
  const { view, clock, link } = session;
  return {
    tick: view.tick,
    period: view.schedule.tickMs,
    due: link === "online" ? newestTickDue(view, clock) : undefined,
    uplink: clock.uplink,
    downlink: clock.roundTrip / 2,
    margin: Math.min(MIN_MARGIN_MS + 1.5 * clock.uplinkJitter, MAX_MARGIN_MS),
  };
}

export class Timeline {
  others = 0;
  own = 0;
  /** The length of the last frame. */
  stepMs = 0;
  stepTicks = 0;
  private usualStep = 1000 / 60;
  private lastFrame: number | undefined;
  /** From a tick's due time to its snapshot's arrival; it rises fast and falls slowly. */
  private usualDelay = 0;

  arrived({ due }: TickTiming, now: number): void {
    if (due === undefined) return;
    const excess = clamp(now - due - this.usualDelay, -MAX_DELAY_RISE_MS, MAX_DELAY_RISE_MS);
    this.usualDelay += excess * (excess > 0 ? 0.5 : 0.03);
  }

  advance({ tick, period, due, uplink, downlink, margin }: TickTiming, now: number): void {
    this.stepMs = Math.max(0, now - (this.lastFrame ?? now));
    this.stepTicks = this.stepMs / period;
    this.lastFrame = now;
    this.usualStep += (Math.min(this.stepMs, MAX_USUAL_STEP_MS) - this.usualStep) * 0.05;
    if (due === undefined) {
      this.others = this.settled(this.others, tick);
      this.own = this.settled(this.own, tick);
      return;
    }
    const behindServer = tick - 1 + (now - due) / period;
    const delay = Math.max(this.usualDelay, downlink) / period;
    // A key is pressed up to a frame after the picture that prompted it.
    const wantedLead = (uplink + this.usualStep + margin) / period;
    // Cap the lead at high latency, or the head stutters.
    const lead = Math.min(wantedLead, MAX_REACH_TICKS - SPARE_TICKS - delay);
    const reach = Math.max(MIN_REACH_TICKS, lead + delay + SPARE_TICKS);
    this.others = this.followed(this.others, behindServer - delay, tick, 0);
    this.own = this.followed(this.own, behindServer + lead, tick, reach);
  }

  // Advances at 0 to 2 times the game's speed to reach the target, and never beyond the reach.
  private followed(position: number, target: number, newest: number, reach: number): number {
    const limit = newest + reach;
    if (position < newest - MAX_TICKS_BEHIND || position > newest + MAX_REACH_TICKS + 1)
      return clamp(target, newest - 2, limit);
    const step = this.stepTicks;
    const correction = (target - position - step) * closing(this.stepMs, CORRECTION_MS);
    return Math.min(limit, position + step + clamp(correction, -step, step));
  }

  // Advances to the target at the game's speed, or faster when more than a tick behind.
  private settled(position: number, target: number): number {
    const gap = target - position;
    const step = this.stepTicks * Math.max(1, gap);
    return gap > MAX_TICKS_BEHIND || gap < -1 ? target : position + clamp(gap, -step, step);
  }
}
