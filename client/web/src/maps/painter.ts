// Draws a grid with its problems. The cost of a frame is bounded whatever the size of the grid: the ground is one
// scaled picture with a pixel for each cell, and walls get their own sprites only when few cells are in sight.
import type { MapSource } from "../generated/snakepit/v1/maps";
import { blend, INK, NIGHT, WHITE } from "../paint/palette";
import { box, type Context, contextOf, FONT, ring } from "../paint/shapes";
import { cellSprite } from "../paint/sprites";
import { type Cell, HEADINGS, neighbour } from "../view/board";
import type { Camera } from "./camera";
import type { Stroke } from "./drawing";
import { type Grid, OPEN, WALL } from "./grid";
import { MINT, paintMark, SCENERY } from "./marks";
import { hasShape, imagesOf, type Mirror } from "./tools";

const MAX_CELLS_WITH_SPRITES = 2400;
const MAX_MARKS_DRAWN = 600;
const MARKS_ACROSS_A_THUMBNAIL = 24;
/** These two are in CSS pixels. */
const SMALLEST_MARK = 9;
const SMALLEST_RING = 9;
const ALARM = "#ff6b5e";
const UNREACHABLE = "#ffcb3c";
const [WALL_CODE, OPEN_CODE] = [WALL.charCodeAt(0), OPEN.charCodeAt(0)];

export interface Picture {
  grid: Grid;
  /** It may be of an earlier grid of the same size. */
  review?: MapSource;
  mirror?: Mirror;
  cursor?: Cell;
  stroke?: Stroke;
}

/** A #rrggbb colour as a pixel of ImageData. */
function pixelOf(colour: string): number {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(new Uint8Array([...channels, 255]).buffer)[0] ?? 0;
}

const chequered = (colour: string) => [pixelOf(blend(colour, WHITE, 0.04)), pixelOf(colour)];
const FLOOR_PIXELS = chequered(SCENERY.floor);
const WALL_PIXELS = chequered(SCENERY.wall);
const UNREACHABLE_PIXELS = [0.3, 0.2].map((share) => pixelOf(blend(SCENERY.floor, UNREACHABLE, share)));

export class Painter {
  private readonly ground = contextOf(document.createElement("canvas"));
  private image = new ImageData(1, 1);

  constructor(
    private readonly context: Context,
    private readonly camera: Camera,
  ) {}

  paint(picture: Picture): void {
    const { context, camera } = this;
    const { grid, review } = picture;
    const { width, height } = context.canvas;
    const first = grid.clamp(camera.cellAt({ x: 0, y: 0 }));
    const last = grid.clamp(camera.cellAt({ x: width, y: height }));
    const cellsInSight = (last.x - first.x + 1) * (last.y - first.y + 1);
    const detailed = cellsInSight <= MAX_CELLS_WITH_SPRITES && camera.cell >= SMALLEST_MARK * camera.density;
    context.clearRect(0, 0, width, height);
    this.paintGround(picture, !detailed);
    this.paintMarks(grid, first, last, detailed);
    this.paintMirror(picture);
    for (const problem of review?.problems ?? []) {
      const radius = Math.max(0.72 * camera.cell, SMALLEST_RING * camera.density);
      ring(context, ...this.centreOf(problem), radius, 3 * camera.density, ALARM);
    }
    this.paintCursor(picture);
  }

  private centreOf({ x, y }: Cell): [number, number] {
    const { left, top, cell } = this.camera;
    return [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
  }

  private paintGround({ grid: { width, height, codes }, review }: Picture, withWalls: boolean): void {
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.ground.canvas, { width, height });
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    const unreachable = review?.unreachable.length ? review.unreachable : undefined;
    const walls = withWalls ? WALL_PIXELS : FLOOR_PIXELS;
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0; x < width; x++, index++) {
        const cutOff = unreachable && ((unreachable[index >> 3] ?? 0) >> (index & 7)) & 1;
        const colours = codes[index] === WALL_CODE ? walls : cutOff ? UNREACHABLE_PIXELS : FLOOR_PIXELS;
        pixels[index] = colours[(x + y) & 1] ?? 0;
      }
    }
    this.ground.putImageData(this.image, 0, 0);
    const { left, top, cell } = this.camera;
    this.context.imageSmoothingEnabled = cell < 1;
    this.context.drawImage(this.ground.canvas, left, top, width * cell, height * cell);
  }

  private paintMarks(grid: Grid, first: Cell, last: Cell, withWalls: boolean): void {
    const smallest = Math.min(
      SMALLEST_MARK * this.camera.density,
      this.context.canvas.width / MARKS_ACROSS_A_THUMBNAIL,
    );
    const size = Math.round(Math.max(this.camera.cell, smallest));
    let left = withWalls ? MAX_CELLS_WITH_SPRITES : MAX_MARKS_DRAWN;
    for (let y = first.y; y <= last.y; y++) {
      for (let x = first.x; x <= last.x && left > 0; x++) {
        const code = grid.codes[y * grid.width + x];
        if (code === OPEN_CODE || (code === WALL_CODE && !withWalls)) continue;
        const cell = { x, y };
        const mark = grid.at(cell);
        const sides = mark === WALL ? HEADINGS.filter((side) => grid.at(neighbour(cell, side)) === WALL) : [];
        const joins = sides.reduce<number>((bits, side) => bits | (1 << side), 0);
        const picture = cellSprite(`mark ${mark} ${joins}`, size, 1, (inner) => paintMark(inner, mark, joins));
        const [centreX, centreY] = this.centreOf(cell);
        this.context.drawImage(picture, Math.round(centreX - size / 2), Math.round(centreY - size / 2));
        left--;
      }
    }
  }

  private paintMirror({ grid, mirror = "off" }: Picture): void {
    const { context } = this;
    const { left, top, cell, density } = this.camera;
    const [width, height] = [grid.width * cell, grid.height * cell];
    context.fillStyle = `${MINT}90`;
    if (mirror === "leftRight" || mirror === "fourWays")
      context.fillRect(left + (width - density) / 2, top, density, height);
    if (mirror === "topBottom" || mirror === "fourWays")
      context.fillRect(left, top + (height - density) / 2, width, density);
    if (mirror === "halfTurn") ring(context, left + width / 2, top + height / 2, 4 * density, 2 * density, MINT);
  }

  private paintCursor({ grid, cursor, stroke, mirror = "off" }: Picture): void {
    const { context } = this;
    const { cell, density } = this.camera;
    const size = Math.max(cell, 5 * density);
    context.lineWidth = 2 * density;
    for (const image of cursor && grid.contains(cursor) ? imagesOf(grid, cursor, mirror) : []) {
      const [x, y] = this.centreOf(image);
      context.strokeStyle = image.flip ? `${INK}55` : INK;
      context.strokeRect(x - size / 2, y - size / 2, size, size);
    }
    if (stroke && hasShape(stroke.tool.brush) && !["pen", "fill"].includes(stroke.tool.shape)) this.paintExtent(stroke);
  }

  // Well above the cell, where a finger does not cover it.
  private paintExtent({ from, to }: Stroke): void {
    const { context } = this;
    const { cell, density } = this.camera;
    const text = `${Math.abs(to.x - from.x) + 1} × ${Math.abs(to.y - from.y) + 1}`;
    context.font = `700 ${13 * density}px ${FONT}`;
    const [width, height] = [context.measureText(text).width + 14 * density, 22 * density];
    const [centreX, centreY] = this.centreOf(to);
    const x = Math.max(0, Math.min(centreX - width / 2, context.canvas.width - width));
    const y = Math.max(0, centreY - cell / 2 - 46 * density);
    box(context, { x, y, width, height }, 7 * density, INK);
    context.fillStyle = NIGHT;
    context.fillText(text, x + 7 * density, y + 15.5 * density);
  }
}
