// Mirrors the server's queue of turns, to know which turns will count and which no snapshot has shown yet.
import { type Heading, opposite, sameCell } from "../view/board";
import { onBoard, type Snake, type View } from "../view/view";

const CAPACITY = 3;

export class PendingTurns {
  /** Oldest first. */
  turns: { heading: Heading; sentAt: number }[] = [];

  add(heading: Heading, view: View, snake: Snake, now: number): void {
    // A snake may start with its body to one side, and the server drops a first turn that leads into it.
    const [head, neck] = snake.body;
    if (this.turns.length === 0 && head && neck && sameCell(view.board.next(head, heading), neck)) return;
    // A snake still on one cell may start any way.
    const before = this.turns.at(-1)?.heading ?? (snake.body.length > 1 ? snake.heading : undefined);
    if (this.turns.length === CAPACITY || before === heading || before === opposite(heading)) return;
    this.turns.push({ heading, sentAt: now });
  }

  /** After each delta. */
  settle(view: View, snake: Snake | undefined, roundTrip: number, now: number): void {
    if (!onBoard(snake)) this.clear();
    const first = this.turns[0];
    if (!snake || !first || snake.status.entranced || !view.happened.moved.has(snake.status.seat)) return;
    if (first.heading === snake.heading) {
      this.turns.shift();
    } else if (now - first.sentAt > 4 * view.schedule.tickMs + 2 * roundTrip) {
      // The server's queue saw another heading than this one did, and dropped the turn.
      this.clear();
    }
  }

  clear(): void {
    this.turns = [];
  }
}
