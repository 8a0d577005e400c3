// Cells, directions and the shape of a board.
export const MIN_SIDE = 5;
export const MAX_SIDE = 256;
export const MAX_SEATS = 64;

export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** Up, right, down, left: the packed form, which is one less than Direction in board.proto. */
export type Heading = 0 | 1 | 2 | 3;
export const UP = 0;
export const RIGHT = 1;
export const DOWN = 2;
export const LEFT = 3;
export const HEADINGS = [UP, RIGHT, DOWN, LEFT] as const;
export const OFFSETS = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
] as const;

export const clockwise = (heading: Heading) => ((heading + 1) & 3) as Heading;
export const opposite = (heading: Heading) => (heading ^ 2) as Heading;
export const sameCell = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;

export function neighbour(cell: Cell, heading: Heading): Cell {
  return { x: cell.x + OFFSETS[heading].x, y: cell.y + OFFSETS[heading].y };
}

export class Board {
  constructor(
    readonly width = 0,
    readonly height = 0,
    readonly wrap = false,
    /** The leftmost column. It moves only on a scrolling course, which never wraps. */
    public origin = 0,
  ) {}

  get area(): number {
    return this.width * this.height;
  }

  contains({ x, y }: Cell): boolean {
    return x >= this.origin && x < this.origin + this.width && y >= 0 && y < this.height;
  }

  /** Where a cell of the board is stored. Columns form a ring, so a scrolling board reuses those it left. */
  index({ x, y }: Cell): number {
    return y * this.width + (x % this.width);
  }

  /** One cell on. Where edges do not wrap, the result may be off the board. */
  next(from: Cell, heading: Heading): Cell {
    const to = neighbour(from, heading);
    return this.wrap ? { x: (to.x + this.width) % this.width, y: (to.y + this.height) % this.height } : to;
  }

  headingBetween(from: Cell, to: Cell): Heading | undefined {
    return HEADINGS.find((heading) => sameCell(this.next(from, heading), to));
  }
}
