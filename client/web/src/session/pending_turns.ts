// Mirrors the server's queue of turns, to know which turns will count and which no snapshot has shown yet.
import { SnakeState } from "../protocol/messages";
import { type Heading, opposite, sameCell } from "../view/board";
import { onBoard, type Snake, type View } from "../view/view";

const CAPACITY = 3;

export interface PendingTurn {
  heading: Heading;
  sentAt: number;
  /** The tick that it is meant for, or 0 if the snake was not taking turns. */
  tick: number;
}

export class PendingTurns {
  /** Oldest first. */
  turns: PendingTurn[] = [];

  add(heading: Heading, view: View, snake: Snake, now: number, notBefore = 0): void {
    // A snake may start with its body to one side. The server drops a turn that would make its first move into it.
    const playedNext = this.turns.length === 0 && notBefore <= view.tick + 1;
    const [head, neck] = snake.body;
    if (playedNext && head && neck && sameCell(view.board.next(head, heading), neck)) return;
    // A snake still on one cell may start any way.
    const before = this.turns.at(-1)?.heading ?? (snake.body.length > 1 ? snake.heading : undefined);
    if (this.turns.length === CAPACITY || before === heading || before === opposite(heading)) return;
    const moving = snake.status.state === SnakeState.ALIVE && !snake.status.entranced;
    const tick = Math.max(notBefore, view.tick + 1, (this.turns.at(-1)?.tick ?? 0) + 1);
    this.turns.push({ heading, sentAt: now, tick: moving ? tick : 0 });
  }

  /** After each delta. Returns whether the oldest turn was played after its tick, or the snake died before it arrived. */
  confirm(view: View, snake: Snake | undefined, roundTrip: number, now: number): boolean {
    const first = this.turns[0];
    if (!first) return false;
    if (!snake || !onBoard(snake)) {
      this.clear();
      // A death does not say which way the snake went, so only a turn that cannot have arrived counts.
      return first.tick !== 0 && first.tick <= view.tick && now - first.sentAt < roundTrip;
    }
    if (snake.status.entranced || !view.happened.moved.has(snake.status.seat)) {
      for (const turn of this.turns) turn.tick = 0;
    } else if (first.heading === snake.heading) {
      this.turns.shift();
      return first.tick !== 0 && first.tick < view.tick;
    } else if (now - first.sentAt > 4 * view.schedule.tickMs + 2 * roundTrip) {
      // The server's queue saw another heading than this one did, and dropped the turn.
      this.clear();
    }
    return false;
  }

  clear(): void {
    this.turns = [];
  }
}
