// Which moment of the game a frame shows. Positions are in ticks: at T a head is on the centre of the cell that
// tick T gave it. Other snakes run just behind the newest snapshot. Yours runs ahead of them, so that its head
// crosses a cell's centre at the last instant when a key still reaches the server in time to turn in that cell.
import { clamp, closing } from "./plane";

/** How far past its newest cell's centre your head may glide while the next snapshot is on its way. */
export const REACH_TICKS = 0.75;
/** Further behind than this, drawing skips ahead instead of hurrying. */
export const MOST_TICKS_BEHIND = 8;
// On a slower link, control gives way before smoothness does: a head that led by more would stop and start.
const MOST_LEAD_TICKS = 0.62;
const CORRECTION_MS = 70;
// One very late snapshot is a stall, not news about the link.
const MOST_DELAY_RISE_MS = 30;

/** What is known of the newest tick. Times are in milliseconds on the local clock. */
export interface TickTiming {
  tick: number;
  period: number;
  /** Absent with no schedule to go by: a pause, a contest, a replay. */
  due?: number;
  /** A turn must leave this long before its tick is due. */
  uplink: number;
  downlink: number;
}

export class Timeline {
  others = 0;
  own = 0;
  /** The length of the last frame. */
  stepMs = 0;
  stepTicks = 0;
  private lastFrame: number | undefined;
  /** From a tick's due time to its snapshot's arrival; it leans to the slow ones. */
  private usualDelay = 0;

  arrived({ due }: TickTiming, now: number): void {
    if (due === undefined) return;
    const excess = clamp(now - due - this.usualDelay, -MOST_DELAY_RISE_MS, MOST_DELAY_RISE_MS);
    this.usualDelay += excess * (excess > 0 ? 0.5 : 0.03);
  }

  advance({ tick, period, due, uplink, downlink }: TickTiming, now: number): void {
    this.stepMs = Math.max(0, now - (this.lastFrame ?? now));
    this.stepTicks = this.stepMs / period;
    this.lastFrame = now;
    if (due === undefined) {
      this.others = this.settled(this.others, tick);
      this.own = this.settled(this.own, tick);
      return;
    }
    const behindServer = tick - 1 + (now - due) / period;
    const lead = Math.min((uplink + this.stepMs / 2) / period, MOST_LEAD_TICKS - downlink / period);
    this.others = this.followed(this.others, behindServer - Math.max(this.usualDelay, downlink) / period, tick);
    this.own = this.followed(this.own, behindServer + lead, tick + REACH_TICKS);
  }

  // Runs at the game's speed, between a halt and twice that to close on the target, and never past the limit.
  private followed(position: number, target: number, limit: number): number {
    if (position < limit - MOST_TICKS_BEHIND || position > limit + 1) return clamp(target, limit - 2, limit);
    const step = this.stepTicks;
    const correction = (target - position - step) * closing(this.stepMs, CORRECTION_MS);
    return Math.min(limit, position + step + clamp(correction, -step, step));
  }

  // Walks to the target at the game's speed, and faster the more that it has fallen behind.
  private settled(position: number, target: number): number {
    const gap = target - position;
    const step = this.stepTicks * Math.max(1, gap);
    return gap > MOST_TICKS_BEHIND || gap < -1 ? target : position + clamp(gap, -step, step);
  }
}

/** Whether a turn sent then should be the move of the next tick. */
export function inTimeForNext({ due, period, uplink }: TickTiming, sentAt: number): boolean {
  return due !== undefined && sentAt + uplink <= due + period;
}
