// A map that is being edited: the stroke in progress, and the history for undo and redo.
import type { Cell } from "../view/board";
import type { Grid } from "./grid";
import { applyStroke, hasShape, type Tool } from "./tools";

const MAX_UNDO_STEPS = 200;

export interface Stroke {
  tool: Tool;
  from: Cell;
  to: Cell;
  /** With the stroke applied. */
  preview: Grid;
}

export class Drawing {
  /** Called when `grid` has been replaced. */
  onChange: () => void = () => {};
  stroke: Stroke | undefined;
  private readonly past: Grid[] = [];
  private readonly future: Grid[] = [];

  /** `grid` is never changed in place. */
  constructor(public grid: Grid) {}

  get shown(): Grid {
    return this.stroke?.preview ?? this.grid;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Does nothing outside the grid. */
  begin(tool: Tool, cell: Cell): void {
    if (!this.grid.contains(cell)) return;
    this.stroke = { tool, from: cell, to: cell, preview: this.grid.copy() };
    applyStroke(this.stroke.preview, tool, cell, cell);
  }

  extend(cell: Cell): void {
    const { stroke } = this;
    if (!stroke) return;
    const { tool, from, to: last } = stroke;
    if (hasShape(tool.brush) && tool.shape === "fill") return;
    // A pen that leaves the grid must not run along its border.
    const isPen = hasShape(tool.brush) && tool.shape === "pen";
    stroke.to = isPen ? cell : this.grid.clamp(cell);
    if (!isPen) stroke.preview = this.grid.copy();
    applyStroke(stroke.preview, tool, isPen ? last : from, stroke.to);
  }

  commit(): void {
    if (this.stroke) this.replace(this.stroke.preview);
  }

  cancel(): void {
    this.stroke = undefined;
  }

  /** One step that can be undone, unless it changes nothing. */
  replace(grid: Grid): void {
    this.cancel();
    if (grid.equals(this.grid)) return;
    if (this.past.push(this.grid) > MAX_UNDO_STEPS) this.past.shift();
    this.future.length = 0;
    this.grid = grid;
    this.onChange();
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }

  private step(from: Grid[], to: Grid[]): void {
    this.cancel();
    const grid = from.pop();
    if (!grid) return;
    to.push(this.grid);
    this.grid = grid;
    this.onChange();
  }
}
