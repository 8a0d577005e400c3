// One snake as a curve through the cells that the server gave it. Its points are unwrapped: a snake that crosses
// a wrapping edge goes on beyond it. At a warp the curve has a gap.
import { SnakeState } from "../protocol/messages";
import { type Cell, HEADINGS, type Heading, neighbour, OFFSETS, opposite, sameCell } from "../view/board";
import type { Snake, View } from "../view/view";
import type { PathAhead } from "./path_ahead";
import { clamp, closing, eased, modulo, saturate, towards, type Vec } from "./plane";
import { MAX_TICKS_BEHIND, type Timeline } from "./timeline";

// Lengths are in cells.
const TAIL_OVERHANG = 0.4;
const HALF_WIDTH = 0.35;
const TIP_HALF_WIDTH = 0.07;
const MEAL_SWELLING = 0.24;
const MAX_TAPER = 7;
const SWAY = 0.12;
const SWAY_WAVELENGTH = 4;
const FASTEST_CELLS_PER_TICK = 2.5;
const FASTEST_SLIP_PER_TICK = 1.5;
const RADIANS_PER_TICK = 3.2;
// How far the head leans into a turn that it cannot take yet.
const LEAN_RADIANS = 0.4;
// At each side of a gap the body reaches this far into the warp, narrowing to this share of its width.
const WARP_REACH = 0.45;
const WARP_NARROWING = 0.3;
// Near a warp, a head that is further than this from its track has come through it, and does not slide there.
const MAX_SLIP = 1.5;

/** A cut across the body. */
export interface Section {
  x: number;
  y: number;
  /** The unit vector toward the head. */
  forwardX: number;
  forwardY: number;
  halfWidth: number;
  /** Cells behind the head. */
  along: number;
  /** A warp lies between this section and the one before. */
  gap?: boolean;
}

interface TrackCell extends Cell {
  entered: Heading;
  /** It was entered through a warp, so it need not adjoin the cell before. */
  jumped: boolean;
  fed: boolean;
}

type Step = Pick<TrackCell, "entered" | "jumped">;

const angleOf = (heading: Heading) => ((heading - 1) * Math.PI) / 2;
const angleBetween = (from: number, to: number) => modulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;

export class SnakeAnimation {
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
  /** Where the snake goes unless it turns. Until its first move, that need not be the way that its neck points. */
  private heading: Heading;
  /** The cells that the player's own head is expected on, at indexes -1 and down. */
  private ahead: TrackCell[] = [];
  /** Cells that the head is drawn short of its newest cell's centre; negative once past it. */
  private behind = 0;
  /** Cells from the head to the tip of the tail. */
  private span: number;
  /** When the track changes under the head, the head stays put and this offset fades. */
  private slip: Vec = { x: 0, y: 0 };

  constructor(view: View, snake: Snake, head: Cell) {
    let last: TrackCell = { x: head.x, y: head.y, ...stepInto(view, snake, 0, snake.heading), fed: false };
    this.track = [last];
    for (const [index, cell] of snake.body.slice(1).entries()) {
      const at = last.jumped ? cell : neighbour(last, opposite(last.entered));
      last = { ...at, ...stepInto(view, snake, index + 1, last.entered), fed: false };
      this.track.push(last);
    }
    this.head = this.newest = head;
    this.heading = snake.heading;
    this.facing = angleOf(this.heading);
    this.gaze = OFFSETS[this.heading];
    this.seenAt = this.movedAt = view.tick;
    this.cells = snake.body.length;
    this.span = this.cells - 1 + TAIL_OVERHANG;
  }

  /** After each snapshot. Returns false if this is no longer the snake that was being drawn. */
  follow(view: View, snake: Snake): boolean {
    const { body, status } = snake;
    const moves = body.slice(0, MAX_TICKS_BEHIND + 1).findIndex((cell) => sameCell(cell, this.newest));
    if (moves < 0 || moves > view.tick - this.seenAt || body.length > this.track.length + moves) return false;
    for (const [index, cell] of [...body.slice(0, moves).entries()].reverse()) {
      const step = stepInto(view, snake, index, snake.heading);
      this.track.unshift({ ...(step.jumped ? cell : neighbour(this.track[0], step.entered)), ...step, fed: false });
    }
    this.track[0].fed ||= view.happened.meals.some((meal) => meal.seat === status.seat);
    this.track.splice(body.length + 2 * MAX_TICKS_BEHIND);
    this.moves += moves;
    this.behind += moves;
    this.moving = status.state === SnakeState.ALIVE && !view.over;
    if (this.moving || moves > 0) this.movedAt = view.tick;
    this.newest = body[0] ?? this.newest;
    this.heading = snake.heading;
    this.seenAt = view.tick;
    this.cells = body.length;
    return true;
  }

  /** The tick that turns the snake in the cell whose centre its drawn head reaches next. 0 if it is not moving. */
  get tickForTurn(): number {
    // A head that waits on the centre of a cell, in front of a wall, turns in that cell.
    return this.moving ? this.movedAt + Math.ceil(-this.behind - 1e-3) + 1 : 0;
  }

  /** Each frame. With a `path`, the head may glide past the centre of its newest cell. */
  advance({ own, others, stepMs, stepTicks }: Timeline, path?: PathAhead, lastPressed?: Heading): void {
    const wasWarping = this.ahead.some(({ jumped }) => jumped);
    let last = this.track[0];
    this.ahead = (path?.moves ?? []).map(({ way, exit }) => {
      const { x, y } = exit ?? neighbour(last, way);
      last = { x, y, entered: way, jumped: exit !== undefined, fed: false };
      return last;
    });
    const before = this.sectionAt(this.behind);
    const error = Math.hypot(this.head.x - before.x, this.head.y - before.y);
    const warped = error > MAX_SLIP && (wasWarping || this.warps);
    const fading = Math.min(closing(stepMs, 55), (FASTEST_SLIP_PER_TICK * stepTicks) / Math.max(error, 0.01));
    const kept = warped ? 0 : 1 - fading;
    this.slip = { x: (this.head.x - before.x) * kept, y: (this.head.y - before.y) * kept };

    const furthest = path && this.moving ? -path.clear : 0;
    const wanted = clamp(this.movedAt - (path ? own : others), furthest, Math.min(this.moves, MAX_TICKS_BEHIND));
    const most = FASTEST_CELLS_PER_TICK * stepTicks;
    this.behind = Math.min(this.behind + clamp(wanted - this.behind, -most, most), MAX_TICKS_BEHIND);
    const after = this.sectionAt(this.behind);
    this.head = { x: after.x + this.slip.x, y: after.y + this.slip.y };

    // Growing at the speed of the head leaves the tail where it is.
    const missing = this.cells - 1 + TAIL_OVERHANG - this.span;
    this.span += missing > 0 ? Math.min(missing, stepTicks) : missing * closing(stepMs, 90);

    const way = this.exitOf(this.indexAt(this.behind));
    const look = lastPressed ?? way;
    const lean = clamp(angleBetween(angleOf(way), angleOf(look)), -LEAN_RADIANS, LEAN_RADIANS);
    const swing = RADIANS_PER_TICK * stepTicks;
    this.facing += clamp(angleBetween(this.facing, angleOf(way) + lean), -swing, swing);
    this.gaze = towards(this.gaze, OFFSETS[look], closing(stepMs, 40));
  }

  /** The body from head to tail. */
  trace(sectionsPerCell: number): Section[] {
    const span = clamp(this.track.length - 0.5 - this.behind, 0, this.span);
    const taper = clamp(span * 0.7, TAIL_OVERHANG, MAX_TAPER);
    const sections = [this.shapedSection(0, span, taper)];
    const extend = (along: number) => {
      const [from, to] = [this.indexAt(this.behind + (sections.at(-1)?.along ?? 0)), this.indexAt(this.behind + along)];
      for (let index = from; index < to; index++) {
        if (this.at(index).jumped) sections.push(...this.sectionsAtGap(index, span, taper));
      }
      sections.push(this.shapedSection(along, span, taper));
    };
    // Sections between the ends keep their places on the ground, so that curves do not shimmer.
    for (let index = Math.floor(this.behind * sectionsPerCell + 1.05); ; index++) {
      const along = index / sectionsPerCell - this.behind;
      if (along > span - 0.01) break;
      extend(along);
    }
    extend(span);
    return sections;
  }

  /** The body as straight lines: the head, the middle of each cell where it bends, and the tail. */
  corners(): (Vec & { gap?: boolean })[] {
    if (this.warps) return this.trace(2);
    const end = this.behind + clamp(this.track.length - 0.5 - this.behind, 0, this.span - TAIL_OVERHANG);
    const [first, last] = [this.indexAt(this.behind) + 1, this.indexAt(end) - 1];
    const corners = [this.head];
    for (let index = first; index <= last; index++) {
      if (index === first || index === last || this.bendsAt(index)) corners.push(this.at(index));
    }
    corners.push(this.sectionAt(end));
    return corners;
  }

  private get warps(): boolean {
    return this.ahead.some(({ jumped }) => jumped) || this.track.some(({ jumped }) => jumped);
  }

  // The end of the part that has come out into the cell at `index`, and the start of the part that has not.
  private sectionsAtGap(index: number, span: number, taper: number): Section[] {
    const along = index + 0.5 - this.behind;
    const out = { ...this.shapedSection(along - 1e-3, span, taper), along };
    const into = { ...this.shapedSection(along + 1e-3, span, taper), along };
    const narrowed = (section: Section, reach: number) => ({
      ...section,
      x: section.x + section.forwardX * reach,
      y: section.y + section.forwardY * reach,
      halfWidth: section.halfWidth * WARP_NARROWING,
    });
    return [out, narrowed(out, -WARP_REACH), { ...narrowed(into, WARP_REACH), gap: true }, into];
  }

  private shapedSection(along: number, span: number, taper: number): Section {
    const back = this.behind + along;
    const section = this.sectionAt(back);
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
    const slipped = eased(1 - along / Math.max(1, 2 * Math.hypot(this.slip.x, this.slip.y)));
    section.x += this.slip.x * slipped - section.forwardY * sway;
    section.y += this.slip.y * slipped + section.forwardX * sway;
    section.halfWidth = (HALF_WIDTH - (HALF_WIDTH - TIP_HALF_WIDTH) * thinning ** 2) * (1 + meal * MEAL_SWELLING);
    section.along = along;
    return section;
  }

  // The track crosses each cell from edge to edge, straight or by a quarter circle.
  private sectionAt(back: number): Section {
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
    return clamp(Math.floor(back + 0.5), -this.ahead.length, this.track.length - 1);
  }

  private at(index: number): TrackCell {
    return (index < 0 ? this.ahead[-index - 1] : this.track[index]) ?? this.track[0];
  }

  private exitOf(index: number): Heading {
    return index > -this.ahead.length ? this.at(index - 1).entered : (this.ahead.at(-1)?.entered ?? this.heading);
  }

  private bendsAt(index: number): boolean {
    return this.at(index).entered !== this.exitOf(index);
  }
}

// How the snake came to the cell at `index` of its body.
function stepInto(view: View, { body }: Snake, index: number, otherwise: Heading): Step {
  const [from, to] = [body[index + 1], body[index]];
  if (!from || !to) return { entered: otherwise, jumped: false };
  const plain = view.board.headingBetween(from, to);
  if (plain !== undefined) return { entered: plain, jumped: false };
  const leadsThere = (way: Heading) => {
    const exits = view.warpAt(view.board.next(from, way))?.exits;
    // A random warp lists no exits, and may lead anywhere.
    return exits && sameCell(exits[way] ?? to, to);
  };
  return { entered: [otherwise, ...HEADINGS].find(leadsThere) ?? otherwise, jumped: true };
}
