// One snake as a curve through the cells that the server gave it. Its points are unwrapped: a snake that crosses
// a wrapping edge goes on beyond it.
import { SnakeState } from "../protocol/messages";
import { type Cell, type Heading, neighbour, OFFSETS, opposite, sameCell } from "../view/board";
import type { Snake, View } from "../view/view";
import { clamp, closing, eased, modulo, saturate, towards, type Vec } from "./plane";
import { MOST_TICKS_BEHIND, REACH_TICKS, type Timeline } from "./timeline";

// Lengths are in cells.
const TAIL_OVERHANG = 0.4;
const HALF_WIDTH = 0.35;
const TIP_HALF_WIDTH = 0.07;
const MEAL_SWELLING = 0.24;
const LONGEST_TAPER = 7;
const SWAY = 0.12;
const SWAY_WAVELENGTH = 4;
const FASTEST_CELLS_PER_TICK = 2.5;
const RADIANS_PER_TICK = 3.2;
// How far the head leans into a turn that it cannot take yet.
const LEAN_RADIANS = 0.4;

/** A cut across the body. */
export interface Rib {
  x: number;
  y: number;
  /** The unit vector toward the head. */
  forwardX: number;
  forwardY: number;
  halfWidth: number;
  /** Cells behind the head. */
  along: number;
}

/** The player's own turns that no snapshot has shown yet. */
export interface Steering {
  /** The turn that the next tick should take. */
  next?: Heading;
  /** The last one pressed. */
  latest?: Heading;
}

interface TrackCell extends Cell {
  entered: Heading;
  fed: boolean;
}

const angleOf = (heading: Heading) => ((heading - 1) * Math.PI) / 2;
const angleBetween = (from: number, to: number) => modulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;

export class Serpent {
  head: Vec;
  /** Radians clockwise from rightward. */
  facing: number;
  gaze: Vec;

  /** Newest first: the body, then a few cells that it has left. */
  private readonly track: [TrackCell, ...TrackCell[]];
  private newest: Cell;
  private seenAt: number;
  private movedAt: number;
  private moves = 0;
  private cells: number;
  private moving = false;
  /** The way out of the newest cell. */
  private exit: Heading;
  /** Cells that the head is drawn short of its newest cell's centre; negative once past it. */
  private behind = 0;
  /** Cells from the head to the tip of the tail. */
  private span: number;
  /** When the track changes under the head, the head stays put and this offset fades. */
  private slip: Vec = { x: 0, y: 0 };

  constructor(view: View, snake: Snake, head: Cell) {
    const entered = (index: number, otherwise: Heading) => wayInto(view, snake, index) ?? otherwise;
    let last: TrackCell = { x: head.x, y: head.y, entered: entered(0, snake.heading), fed: false };
    this.track = [last];
    for (let index = 1; index < snake.body.length; index++) {
      last = { ...neighbour(last, opposite(last.entered)), entered: entered(index, last.entered), fed: false };
      this.track.push(last);
    }
    this.head = this.newest = head;
    this.exit = this.track[0].entered;
    this.facing = angleOf(this.exit);
    this.gaze = OFFSETS[this.exit];
    this.seenAt = this.movedAt = view.tick;
    this.cells = snake.body.length;
    this.span = this.cells - 1 + TAIL_OVERHANG;
  }

  /** After each snapshot. Returns false if this is no longer the snake that was being drawn. */
  follow(view: View, snake: Snake): boolean {
    const { body, status } = snake;
    const moves = body.slice(0, MOST_TICKS_BEHIND + 1).findIndex((cell) => sameCell(cell, this.newest));
    if (moves < 0 || moves > view.tick - this.seenAt || body.length > this.track.length + moves) return false;
    for (let index = moves - 1; index >= 0; index--) {
      const entered = wayInto(view, snake, index) ?? snake.heading;
      this.track.unshift({ ...neighbour(this.track[0], entered), entered, fed: false });
    }
    this.track[0].fed ||= view.happened.meals.some((meal) => meal.seat === status.seat);
    this.track.splice(body.length + 2 * MOST_TICKS_BEHIND);
    this.moves += moves;
    this.behind += moves;
    this.moving = status.state === SnakeState.ALIVE && !view.over;
    if (this.moving || moves > 0) this.movedAt = view.tick;
    this.newest = body[0] ?? this.newest;
    this.seenAt = view.tick;
    this.cells = body.length;
    return true;
  }

  /** Each frame. With `steering`, the head may glide past the centre of its newest cell. */
  advance({ own, others, stepMs, stepTicks }: Timeline, steering?: Steering): void {
    const heading = this.track[0].entered;
    this.exit = steering?.next !== undefined && steering.next !== opposite(heading) ? steering.next : heading;
    const before = this.ribAt(this.behind);
    const kept = 1 - closing(stepMs, 55);
    this.slip = { x: (this.head.x - before.x) * kept, y: (this.head.y - before.y) * kept };

    const furthest = steering && this.moving ? -REACH_TICKS : 0;
    const wanted = clamp(this.movedAt - (steering ? own : others), furthest, Math.min(this.moves, MOST_TICKS_BEHIND));
    const most = FASTEST_CELLS_PER_TICK * stepTicks;
    this.behind = Math.min(this.behind + clamp(wanted - this.behind, -most, most), MOST_TICKS_BEHIND);
    const after = this.ribAt(this.behind);
    this.head = { x: after.x + this.slip.x, y: after.y + this.slip.y };

    // Growing at the speed of the head leaves the tail where it is.
    const missing = this.cells - 1 + TAIL_OVERHANG - this.span;
    this.span += missing > 0 ? Math.min(missing, stepTicks) : missing * closing(stepMs, 90);

    const way = this.exitOf(this.indexAt(this.behind));
    const look = steering?.latest ?? way;
    const lean = clamp(angleBetween(angleOf(way), angleOf(look)), -LEAN_RADIANS, LEAN_RADIANS);
    const swing = RADIANS_PER_TICK * stepTicks;
    this.facing += clamp(angleBetween(this.facing, angleOf(way) + lean), -swing, swing);
    this.gaze = towards(this.gaze, OFFSETS[look], closing(stepMs, 40));
  }

  /** The body from head to tail. */
  trace(ribsPerCell: number): Rib[] {
    const span = clamp(this.track.length - 0.5 - this.behind, 0, this.span);
    const taper = clamp(span * 0.7, TAIL_OVERHANG, LONGEST_TAPER);
    const ribs = [this.shapedRib(0, span, taper)];
    // Ribs between the ends keep their places on the ground, so that curves do not shimmer.
    for (let index = Math.floor(this.behind * ribsPerCell + 1.05); ; index++) {
      const along = index / ribsPerCell - this.behind;
      if (along > span - 0.01) break;
      ribs.push(this.shapedRib(along, span, taper));
    }
    ribs.push(this.shapedRib(span, span, taper));
    return ribs;
  }

  /** The body as straight lines: the head, the middle of each cell where it bends, and the tail. */
  corners(): Vec[] {
    const end = this.behind + clamp(this.track.length - 0.5 - this.behind, 0, this.span - TAIL_OVERHANG);
    const [first, last] = [this.indexAt(this.behind) + 1, this.indexAt(end) - 1];
    const corners = [this.head];
    for (let index = first; index <= last; index++) {
      if (index === first || index === last || this.bendsAt(index)) corners.push(this.at(index));
    }
    corners.push(this.ribAt(end));
    return corners;
  }

  private shapedRib(along: number, span: number, taper: number): Rib {
    const back = this.behind + along;
    const rib = this.ribAt(back);
    // A meal and a bend are each blended from one cell's centre to the next.
    const first = this.indexAt(back - 0.5);
    const second = this.indexAt(back + 0.5);
    const share = eased(back - first);
    const meal = (this.at(first).fed ? 1 - share : 0) + (this.at(second).fed ? share : 0);
    const bend = (this.bendsAt(first) ? 1 - share : 0) + (this.bendsAt(second) ? share : 0);
    const thinning = 1 - saturate((span - along) / taper);
    // The wave stands still on the ground and the body slides through it, as a real snake's does.
    const wave = Math.sin((2 * Math.PI * (back - this.moves)) / SWAY_WAVELENGTH);
    const sway = SWAY * (1 - bend) * eased(along / 1.5) * wave;
    const slipped = eased(1 - along);
    rib.x += this.slip.x * slipped - rib.forwardY * sway;
    rib.y += this.slip.y * slipped + rib.forwardX * sway;
    rib.halfWidth = (HALF_WIDTH - (HALF_WIDTH - TIP_HALF_WIDTH) * thinning ** 2) * (1 + meal * MEAL_SWELLING);
    rib.along = along;
    return rib;
  }

  // The track crosses each cell from edge to edge, straight or by a quarter circle.
  private ribAt(back: number): Rib {
    const index = this.indexAt(back);
    const { x, y, entered } = this.at(index);
    const into = OFFSETS[entered];
    const out = OFFSETS[this.exitOf(index)];
    const past = index - back;
    if (into === out || Math.abs(past) >= 0.5) {
      const way = past < 0 ? into : out;
      return { x: x + way.x * past, y: y + way.y * past, forwardX: way.x, forwardY: way.y, halfWidth: 0, along: 0 };
    }
    const sine = Math.sin(((past + 0.5) * Math.PI) / 2);
    const cosine = Math.sqrt(1 - sine * sine);
    return {
      x: x + (out.x * (1 - cosine) - into.x * (1 - sine)) / 2,
      y: y + (out.y * (1 - cosine) - into.y * (1 - sine)) / 2,
      forwardX: into.x * cosine + out.x * sine,
      forwardY: into.y * cosine + out.y * sine,
      halfWidth: 0,
      along: 0,
    };
  }

  private indexAt(back: number): number {
    return clamp(Math.floor(back + 0.5), 0, this.track.length - 1);
  }

  private at(index: number): TrackCell {
    return this.track[index] ?? this.track[0];
  }

  private exitOf(index: number): Heading {
    return index === 0 ? this.exit : this.at(index - 1).entered;
  }

  private bendsAt(index: number): boolean {
    return this.at(index).entered !== this.exitOf(index);
  }
}

function wayInto(view: View, { body }: Snake, index: number): Heading | undefined {
  const from = body[index + 1];
  const to = body[index];
  return from && to && view.board.headingBetween(from, to);
}
