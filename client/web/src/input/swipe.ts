// Turns one finger's path into arrows as it moves, so that several turns chain without lifting.
import type { Vec } from "../motion/plane";
import { type Arrow, arrowOf } from "./commands";

// In CSS pixels. A later turn needs a longer stroke, because a thumb curves as it finishes the one before.
const FIRST_STROKE = 12;
const LATER_STROKE = 22;
// A stroke must go this many times further one way than the other.
const CLEAR_LEAD = 1.3;

export class Swipe {
  private last: Arrow | undefined;

  constructor(private anchor: Vec) {}

  move(to: Vec): Arrow | undefined {
    const [x, y] = [to.x - this.anchor.x, to.y - this.anchor.y];
    const arrow = arrowOf(x, y);
    const [along, across] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
    if (arrow === this.last) {
      // Drift during a long stroke does not add up to a turn.
      if (along >= FIRST_STROKE / 2) this.anchor = to;
      return undefined;
    }
    const needed = this.last ? LATER_STROKE : FIRST_STROKE;
    if (along < needed || (along < across * CLEAR_LEAD && along < 2 * needed)) return undefined;
    this.anchor = to;
    this.last = arrow;
    return arrow;
  }
}
