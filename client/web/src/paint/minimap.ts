// The whole of a large board in a corner: its obstacles, items and heads, and the part that is on screen.
import { Projection } from "../motion/camera";
import { inset } from "../motion/plane";
import { Ground } from "../protocol/messages";
import type { View } from "../view/view";
import { colourOf } from "./items";
import { CHARM, NIGHT, skinOf, WHITE } from "./palette";
import { box, type Context, contextOf, disc } from "./shapes";
import { areaOf } from "./terrain";

// Up to this many items are marked boldly.
const FEW_ITEMS = 16;
const OBSTACLE = "#93a7b3";
const GROUND_COLOURS: Partial<Record<Ground, string>> = { [Ground.HAZARD]: "#eb502866", [Ground.WARP]: CHARM };

export class Minimap {
  /** One pixel for each cell. */
  private ground: { key: string; picture: HTMLCanvasElement } | undefined;

  /** Draws in pixels. */
  paint(context: Context, board: Projection, view: View, focus: number | undefined, ratio: number): void {
    const { frame } = board;
    const area = areaOf(view);
    const whole = board.pixels(area);
    const scale = Math.min(150 * ratio, 0.3 * frame.width, 0.3 * frame.height) / Math.max(whole.width, whole.height);
    const zero = {
      x: frame.x + frame.width - 10 * ratio + (board.zero.x - whole.x - whole.width) * scale,
      y: frame.y + frame.height - 10 * ratio + (board.zero.y - whole.y - whole.height) * scale,
    };
    const map = new Projection(frame, zero, board.cell * scale, board.turned, false);
    box(context, inset(map.pixels(area), -3 * ratio), 5 * ratio, `${NIGHT}d0`);
    context.save();
    map.enter(context, area);
    context.drawImage(this.groundOf(view), 0, 0);
    context.restore();
    box(context, map.pixels(board.seen(0)), Math.min(2 * ratio, map.cell), "#ffffff26");

    const mark = ({ x, y }: { x: number; y: number }, colour: string) => {
      context.fillStyle = colour;
      context.fillRect(x - ratio, y - ratio, 2 * ratio, 2 * ratio);
    };
    for (const item of view.items.values()) {
      const at = map.pixel(item);
      if (view.items.size > FEW_ITEMS) mark(at, colourOf(item.kind));
      else disc(context, at.x, at.y, 3.5 * ratio, colourOf(item.kind));
    }
    for (const [seat, { body }] of view.snakes.entries()) {
      if (!body[0]) continue;
      const at = map.pixel(body[0]);
      if (seat === focus) disc(context, at.x, at.y, 3 * ratio, WHITE);
      else mark(at, skinOf(view.lookOf(seat)).colour);
    }
  }

  private groundOf(view: View): HTMLCanvasElement {
    const { origin, width, height } = view.board;
    const key = `${view.groundVersion} ${origin} ${width} ${height}`;
    if (this.ground?.key === key) return this.ground.picture;
    const picture = Object.assign(this.ground?.picture ?? document.createElement("canvas"), { width, height });
    const context = contextOf(picture);
    context.clearRect(0, 0, width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const ground = view.groundAt({ x: origin + x, y });
        if (ground === Ground.UNSPECIFIED) continue;
        context.fillStyle = GROUND_COLOURS[ground] ?? OBSTACLE;
        context.fillRect(x, y, 1, 1);
      }
    }
    this.ground = { key, picture };
    return picture;
  }
}
