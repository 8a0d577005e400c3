// An earlier run of the daily course, read from its replay. The counterpart of client/replay/ghost.cpp.
import { clamp, type Vec } from "../motion/plane";
import type { ReplayPlayer } from "../replay/replay_player";
import { type Cell, sameCell } from "../view/board";
import type { View } from "../view/view";

/** Every run has the same time limit, so the ticks that are left name one moment of the course in all of them. */
export const ticksLeft = (view: View, tick: number) => view.progress.matchEndsAt - tick;

export class Ghost {
  /** Empty if the replay is not of the daily course. */
  readonly day: string;
  name: string;
  readonly score: number;
  private readonly path: Cell[] = [];
  /** One a tick. `head` is an index into `path`. */
  private readonly poses: { head: number; cells: number }[] = [];
  /** The ticks left at the first pose. */
  private readonly start: number;

  constructor(replay: ReplayPlayer) {
    const { view, info } = replay;
    const { path } = this;
    [this.day, this.name, this.score] = [info.daily, info.player, info.score];
    this.start = ticksLeft(view, view.tick);
    for (; this.day; replay.step(1)) {
      const body = view.snake(0)?.body ?? [];
      const [head] = body;
      if (!head) break;
      if (path.length === 0) path.push(...[...body].reverse());
      if (!sameCell(head, path.at(-1) ?? head)) path.push(head);
      this.poses.push({ head: path.length - 1, cells: body.length });
      if (replay.ended) break;
    }
  }

  /** The centres of its cells, head first. After its run it stays where that ended. */
  body(left: number): Vec[] {
    const age = clamp(this.start - left, 0, this.poses.length - 1);
    const [before, after] = [this.poses[Math.floor(age)], this.poses[Math.ceil(age)]];
    if (!before || !after) return [];
    return Array.from({ length: before.cells }).flatMap((_, index) => {
      const [from, to] = [this.path[before.head - index], this.path[after.head - index]];
      return from && to ? { x: from.x + (to.x - from.x) * (age % 1), y: from.y + (to.y - from.y) * (age % 1) } : [];
    });
  }

  hasEnded(left: number): boolean {
    return this.start - left >= this.poses.length;
  }
}
