// A map's cells, as the marks of the text form. Only the server judges what they add up to.
import type { Cell } from "../view/board";

export const MIN_SIDE = 5;
export const MAX_SIDE = 256;
export const WALL = "#";
export const OPEN = ".";
export const RANDOM_WARP = "?";
/** Clockwise from up. */
export const STARTS = "^>v<";
/** V is a start. */
export const WARP_LETTERS = "ABCDEFGHIJKLMNOPQRSTUWXYZ";

export class Grid {
  constructor(
    readonly width: number,
    readonly height: number,
    /** Character codes, row by row. */
    readonly codes = new Uint8Array(width * height).fill(OPEN.charCodeAt(0)),
  ) {}

  /** From text as toText() or the server writes it. */
  static fromText(text: string): Grid {
    const rows = text.trimEnd().split("\n");
    return new Grid(rows[0]?.length ?? 0, rows.length, new TextEncoder().encode(rows.join("")));
  }

  static bordered(width: number, height: number): Grid {
    const grid = new Grid(width, height);
    for (const cell of grid.border()) grid.set(cell, WALL);
    return grid;
  }

  toText(): string {
    const marks = new TextDecoder().decode(this.codes);
    return Array.from({ length: this.height }, (_, y) => `${marks.slice(y * this.width, (y + 1) * this.width)}\n`).join(
      "",
    );
  }

  contains({ x, y }: Cell): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** The nearest cell of the grid. */
  clamp({ x, y }: Cell): Cell {
    return { x: Math.max(0, Math.min(x, this.width - 1)), y: Math.max(0, Math.min(y, this.height - 1)) };
  }

  /** Empty outside the grid. */
  at(cell: Cell): string {
    return this.contains(cell) ? String.fromCharCode(this.codes[cell.y * this.width + cell.x] ?? 0) : "";
  }

  /** Does nothing outside the grid. */
  set(cell: Cell, mark: string): void {
    if (this.contains(cell)) this.codes[cell.y * this.width + cell.x] = mark.charCodeAt(0);
  }

  /** Returns a function that tells how many cells have a mark now. */
  counts(): (mark: string) => number {
    const counts = new Uint32Array(256);
    for (const code of this.codes) counts[code] = (counts[code] ?? 0) + 1;
    return (mark) => counts[mark.charCodeAt(0)] ?? 0;
  }

  copy(): Grid {
    return new Grid(this.width, this.height, this.codes.slice());
  }

  sameSize(other: Grid): boolean {
    return this.width === other.width && this.height === other.height;
  }

  equals(other: Grid): boolean {
    return this.sameSize(other) && this.codes.every((code, index) => code === other.codes[index]);
  }

  /** A border that is mostly wall moves with the edges, and keeps its gaps. */
  resized(width: number, height: number, centred: boolean): Grid {
    const border = this.border();
    const rim = 2 * border.filter((cell) => this.at(cell) === WALL).length > border.length ? 1 : 0;
    const source = (index: number, size: number, oldSize: number) => {
      if (rim && (index === 0 || index === size - 1)) return index && oldSize - 1;
      const moved = index - (centred ? Math.trunc((size - oldSize) / 2) : 0);
      return moved >= rim && moved < oldSize - rim ? moved : -1;
    };
    const grid = rim ? Grid.bordered(width, height) : new Grid(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const mark = this.at({ x: source(x, width, this.width), y: source(y, height, this.height) });
        if (mark) grid.set({ x, y }, mark);
      }
    }
    return grid;
  }

  private border(): Cell[] {
    const { width, height } = this;
    const across = Array.from({ length: width }, (_, x) => [0, height - 1].map((y) => ({ x, y })));
    const down = Array.from({ length: height - 2 }, (_, row) => [0, width - 1].map((x) => ({ x, y: row + 1 })));
    return [...across, ...down].flat();
  }
}
