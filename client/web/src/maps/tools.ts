// What a stroke of each tool does to a grid.
import { type Cell, clockwise, HEADINGS, type Heading, neighbour } from "../view/board";
import { type Grid, OPEN, RANDOM_WARP, STARTS, WALL, WARP_LETTERS } from "./grid";

export type Brush = "wall" | "erase" | "start" | "twoWay" | "oneWay" | "random";
/** Only walls and the eraser have a shape. */
export type Shape = "pen" | "line" | "rectangle" | "block" | "fill";
export type Mirror = "off" | "leftRight" | "topBottom" | "fourWays" | "halfTurn";

export interface Tool {
  brush: Brush;
  shape: Shape;
  mirror: Mirror;
}

export const hasShape = (brush: Brush) => brush === "wall" || brush === "erase";

/** The copies that a mirror makes, as whether each is flipped in x and in y. */
const FLIPS: Record<Mirror, string[]> = {
  off: [""],
  leftRight: ["", "x"],
  topBottom: ["", "y"],
  fourWays: ["", "x", "y", "xy"],
  halfTurn: ["", "xy"],
};

function flipped(grid: Grid, { x, y }: Cell, flip: string): Cell {
  return { x: flip.includes("x") ? grid.width - 1 - x : x, y: flip.includes("y") ? grid.height - 1 - y : y };
}

export const sameCell = (a: Cell, b: Cell) => a.x === b.x && a.y === b.y;

/** The cell and its mirror images, each once. */
export function imagesOf(grid: Grid, cell: Cell, mirror: Mirror): (Cell & { flip: string })[] {
  return FLIPS[mirror]
    .map((flip) => ({ ...flipped(grid, cell, flip), flip }))
    .filter((image, index, all) => all.findIndex((other) => sameCell(other, image)) === index);
}

function* line(from: Cell, to: Cell): Iterable<Cell> {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  for (let step = 0; step <= steps; step++) {
    const along = (start: number, end: number) => Math.round(start + ((end - start) * step) / steps);
    yield { x: along(from.x, to.x), y: along(from.y, to.y) };
  }
}

function* rectangle(from: Cell, to: Cell, solid: boolean): Iterable<Cell> {
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  for (let y = Math.min(from.y, to.y); y <= Math.max(from.y, to.y); y++) {
    const step = solid || y === from.y || y === to.y ? 1 : Math.max(1, right - left);
    for (let x = left; x <= right; x += step) yield { x, y };
  }
}

/** The cells that are joined to `from` and have its mark. */
function regionAround(grid: Grid, from: Cell): Cell[] {
  const unvisited = grid.copy();
  const mark = grid.at(from);
  const region = [from];
  unvisited.set(from, " ");
  for (const cell of region) {
    for (const heading of HEADINGS) {
      const next = neighbour(cell, heading);
      if (unvisited.at(next) !== mark) continue;
      unvisited.set(next, " ");
      region.push(next);
    }
  }
  return region;
}

function cellsOf(grid: Grid, shape: Shape, from: Cell, to: Cell): Iterable<Cell> {
  if (shape === "fill") return regionAround(grid, from);
  return shape === "pen" || shape === "line" ? line(from, to) : rectangle(from, to, shape === "block");
}

/** A drag aims a start, a tap turns one, and a new one faces the longest run. */
function headingOfStart(grid: Grid, from: Cell, to: Cell): Heading {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? 1 : 3;
  if (dy !== 0) return dy > 0 ? 2 : 0;
  const present = HEADINGS.find((heading) => STARTS[heading] === grid.at(from));
  if (present !== undefined) return clockwise(present);
  const run = (heading: Heading) => {
    let length = 0;
    for (let cell = neighbour(from, heading); grid.at(cell) === OPEN; cell = neighbour(cell, heading)) length++;
    return length;
  };
  return HEADINGS.reduce((best, heading) => (run(heading) > run(best) ? heading : best));
}

function placeStart(grid: Grid, mirror: Mirror, from: Cell, to: Cell): void {
  const heading = headingOfStart(grid, from, to);
  for (const image of imagesOf(grid, from, mirror)) {
    const reversed = image.flip.includes(heading % 2 ? "x" : "y");
    grid.set(image, STARTS.charAt((heading + (reversed ? 2 : 0)) % 4));
  }
}

/** The marks that would finish the warps that have only one end. */
export function missingEnds(grid: Grid, brush: Brush): string[] {
  const count = grid.counts();
  return [...WARP_LETTERS].flatMap((capital) => {
    const small = capital.toLowerCase();
    if (count(capital) === 0) return count(small) > 0 && brush === "oneWay" ? [capital] : [];
    if (count(small) > 0 || count(capital) > 1) return [];
    return [brush === "oneWay" ? small : capital];
  });
}

export function unusedLetters(grid: Grid): string[] {
  const count = grid.counts();
  return [...WARP_LETTERS].filter((capital) => count(capital) + count(capital.toLowerCase()) === 0);
}

/** Finishes a warp that has one end, or else begins one. Each mirror image is a warp of its own. */
function placeWarpEnd(grid: Grid, { brush, mirror }: Tool, cell: Cell): void {
  const marks = [...missingEnds(grid, brush), ...unusedLetters(grid)];
  for (const image of imagesOf(grid, cell, mirror)) {
    const isEnd = WARP_LETTERS.includes(grid.at(image).toUpperCase());
    const mark = isEnd ? undefined : marks.shift();
    if (mark) grid.set(image, mark);
  }
}

/** Changes `grid` by a stroke between two of its cells. */
export function applyStroke(grid: Grid, tool: Tool, from: Cell, to: Cell): void {
  const { brush, shape, mirror } = tool;
  if (hasShape(brush)) {
    const mark = brush === "wall" ? WALL : OPEN;
    for (const cell of cellsOf(grid, shape, from, to)) {
      for (const flip of FLIPS[mirror]) grid.set(flipped(grid, cell, flip), mark);
    }
  } else if (brush === "start") {
    placeStart(grid, mirror, from, to);
  } else if (brush === "random") {
    for (const image of imagesOf(grid, to, mirror)) grid.set(image, RANDOM_WARP);
  } else if (missingEnds(grid, brush).length > 0) {
    placeWarpEnd(grid, tool, to);
  } else {
    placeWarpEnd(grid, tool, from);
    if (!sameCell(from, to)) placeWarpEnd(grid, tool, to);
  }
}
