// Where everything that moves is drawn, between one snapshot and the next.
import { Phase } from "../protocol/messages";
import type { PendingTurn } from "../session/pending_turns";
import type { View } from "../view/view";
import { pathAhead } from "./path_ahead";
import { clamp, modulo, saturate, type Vec } from "./plane";
import { SnakeAnimation } from "./snake_animation";
import { type TickTiming, Timeline } from "./timeline";

/** By seat, the pending turns of the snakes that are steered from here. */
export type Steering = ReadonlyMap<number, readonly PendingTurn[]>;

export class Motion {
  readonly timeline = new Timeline();
  /** By seat. */
  animations: (SnakeAnimation | undefined)[] = [];
  /** The board's origin, moving smoothly. */
  origin = 0;
  private scrolledAt = 0;
  private boardArea = 0;

  onSnapshot(view: View, timing: TickTiming, now: number): void {
    this.timeline.arrived(timing, now);
    // Unwrapped points mean other cells on a board that has grown.
    if (view.board.area !== this.boardArea) this.animations = [];
    this.boardArea = view.board.area;
    this.animations = view.snakes.map((snake, seat) => {
      const head = snake.body[0];
      if (!head) return undefined;
      const known = view.happened.spawned.has(seat) ? undefined : this.animations[seat];
      if (known?.follow(view, snake)) return known;
      const fresh = new SnakeAnimation(view, snake, head);
      fresh.follow(view, snake);
      return fresh;
    });
    if (view.happened.scrolled || view.progress.phase === Phase.COUNTDOWN) this.scrolledAt = view.tick;
  }

  advance(view: View, timing: TickTiming, steering: Steering, now: number): void {
    const { timeline } = this;
    timeline.advance(timing, now);
    for (const [seat, animation] of this.animations.entries()) {
      const [snake, turns] = [view.snake(seat), steering.get(seat)];
      animation?.advance(timeline, snake && turns && pathAhead(view, snake, turns, timing), turns?.at(-1)?.heading);
    }

    const { phase, scrollTicks } = view.progress;
    const scrolling = view.traits.scrolls && phase !== Phase.COUNTDOWN && scrollTicks > 0;
    const target =
      view.board.origin + (scrolling ? saturate((timeline.others + 1 - this.scrolledAt) / scrollTicks) : 0);
    const gap = target - this.origin;
    this.origin = Math.abs(gap) > 2 ? target : this.origin + clamp(gap, -timeline.stepTicks, timeline.stepTicks);
  }

  /** Where a snake's head is drawn, on the board. */
  headOf(view: View, seat: number | undefined): Vec | undefined {
    const head = seat === undefined ? undefined : this.animations[seat]?.head;
    const { wrap, width, height } = view.board;
    return head && wrap ? { x: modulo(head.x + 0.5, width) - 0.5, y: modulo(head.y + 0.5, height) - 0.5 } : head;
  }
}
