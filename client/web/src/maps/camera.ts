// Which part of a grid a canvas shows. All lengths are in the canvas's pixels.
import type { Cell } from "../view/board";

export interface Size {
  width: number;
  height: number;
}

/** In CSS pixels. */
const MARGIN = 10;
const LARGEST_CELL = 56;
/** From here up a cell is a whole number of pixels, so that all are equal. */
const SMALLEST_WHOLE_CELL = 6;

export class Camera {
  cell = 1;
  /** Of the grid's top left corner. */
  left = 0;
  top = 0;
  /** Pixels for a CSS pixel. */
  density = 1;
  /** 1 shows the whole grid. */
  private zoom = 1;
  /** In cells. */
  private centre = { x: 0, y: 0 };
  private canvas: Size = { width: 1, height: 1 };
  private grid: Size = { width: 1, height: 1 };

  /** Call when either may have changed. */
  frame(canvas: Size, grid: Size, density: number): void {
    this.canvas = { width: canvas.width, height: canvas.height };
    this.grid = grid;
    this.density = density;
    this.settle();
  }

  fit(): void {
    this.zoom = 1;
    this.settle();
  }

  cellAt(pixel: Cell): Cell {
    return { x: Math.floor((pixel.x - this.left) / this.cell), y: Math.floor((pixel.y - this.top) / this.cell) };
  }

  /** What is under that pixel stays there. */
  zoomBy(factor: number, pixel = { x: this.canvas.width / 2, y: this.canvas.height / 2 }): void {
    const before = this.cell;
    this.zoom *= factor;
    const { x, y } = this.centre;
    this.settle();
    const shift = 1 / before - 1 / this.cell;
    this.centre = {
      x: x + (pixel.x - this.canvas.width / 2) * shift,
      y: y + (pixel.y - this.canvas.height / 2) * shift,
    };
    this.settle();
  }

  panBy(dx: number, dy: number): void {
    this.centre = { x: this.centre.x - dx / this.cell, y: this.centre.y - dy / this.cell };
    this.settle();
  }

  /** Moves as little as it takes to show the cell and its neighbours. */
  reveal({ x, y }: Cell): void {
    const beyond = (start: number, size: number) =>
      Math.max(0, this.cell - start) - Math.max(0, start + 2 * this.cell - size);
    this.panBy(
      beyond(this.left + x * this.cell, this.canvas.width),
      beyond(this.top + y * this.cell, this.canvas.height),
    );
  }

  private settle(): void {
    const { canvas, grid } = this;
    const [width, height] = [canvas.width - 2 * MARGIN * this.density, canvas.height - 2 * MARGIN * this.density];
    const largest = LARGEST_CELL * this.density;
    const fitting = Math.max(0.1, Math.min(width / grid.width, height / grid.height, largest));
    this.zoom = Math.max(1, Math.min(this.zoom, largest / fitting));
    const cell = fitting * this.zoom;
    this.cell = cell < SMALLEST_WHOLE_CELL ? cell : Math.floor(cell);
    const kept = (centre: number, seen: number, cells: number) => {
      const half = Math.min(seen / this.cell, cells) / 2;
      return Math.max(half, Math.min(centre, cells - half));
    };
    this.centre = { x: kept(this.centre.x, width, grid.width), y: kept(this.centre.y, height, grid.height) };
    this.left = Math.round(canvas.width / 2 - this.centre.x * this.cell);
    this.top = Math.round(canvas.height / 2 - this.centre.y * this.cell);
  }
}
