// Mouse, pen and fingers on the editor's canvas. One pointer draws, and two fingers move and zoom.
import type { Cell } from "../view/board";
import { sameCell } from "./tools";
import type { Workspace } from "./workspace";

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
const WHEEL_PIXELS_TO_DOUBLE = 300;
/** A touchpad's pinch is a wheel event with the Ctrl key, in much smaller steps. */
const PINCH_PIXELS_TO_DOUBLE = 70;
const PIXELS_IN_A_LINE = 30;

export class Pointers {
  /** The cell under a mouse or pen. */
  hovered: Cell | undefined;
  private readonly down = new Map<number, Cell>();
  private moving = false;

  constructor(private readonly workspace: Workspace) {}

  press(event: PointerEvent): void {
    const { camera, drawing, tool, panning } = this.workspace;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const pixel = this.pixelOf(event);
    this.down.set(event.pointerId, pixel);
    this.moving = panning || event.button === MIDDLE_BUTTON || this.down.size > 1;
    drawing.cancel();
    if (!this.moving)
      drawing.begin(event.button === RIGHT_BUTTON ? { ...tool, brush: "erase" } : tool, camera.cellAt(pixel));
  }

  move(event: PointerEvent): void {
    const { camera, drawing, panning } = this.workspace;
    const pixel = this.pixelOf(event);
    const cell = camera.cellAt(pixel);
    this.hovered = event.pointerType === "touch" || panning ? undefined : cell;
    const before = this.down.get(event.pointerId);
    if (!before) return;
    this.down.set(event.pointerId, pixel);
    if (!this.moving) {
      if (drawing.stroke && !sameCell(cell, drawing.stroke.to)) drawing.extend(cell);
      return;
    }
    camera.panBy((pixel.x - before.x) / this.down.size, (pixel.y - before.y) / this.down.size);
    const other = [...this.down.values()].find((each) => each !== pixel);
    if (!other) return;
    const span = ({ x, y }: Cell) => Math.max(1, Math.hypot(x - other.x, y - other.y));
    camera.zoomBy(span(pixel) / span(before), { x: (pixel.x + other.x) / 2, y: (pixel.y + other.y) / 2 });
  }

  release(event: PointerEvent): void {
    if (!this.down.delete(event.pointerId)) return;
    if (event.type === "pointerup") this.workspace.drawing.commit();
    else this.workspace.drawing.cancel();
  }

  wheel(event: WheelEvent): void {
    event.preventDefault();
    const { camera } = this.workspace;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_LINE;
    const toDouble = event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE;
    camera.panBy(-event.deltaX * unit * camera.density, 0);
    camera.zoomBy(2 ** ((-event.deltaY * unit) / toDouble), this.pixelOf(event));
  }

  private pixelOf({ clientX, clientY, currentTarget }: MouseEvent): Cell {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    const { density } = this.workspace.camera;
    return { x: (clientX - left) * density, y: (clientY - top) * density };
  }
}
