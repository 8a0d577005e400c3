// The name tags and health bars beside heads. A tag gives way to heads and to tags placed before it.
import type { Projection } from "../motion/camera";
import type { Motion } from "../motion/motion";
import { clamp, closing, contains, inset, overlap, type Rect, type Vec } from "../motion/plane";
import type { View } from "../view/view";
import { NIGHT, skinOf, WHITE } from "./palette";
import { box, type Context, FONT } from "./shapes";
import { sprite } from "./sprites";

const MOST_TAGS = 9;
const FADE_MS = 120;

export class Labels {
  private opacity: number[] = [];
  private widths = new Map<string, number>();

  /** Draws in pixels. `own` is tagged "You", and the others are tagged in order of their distance from `focus`. */
  paint(
    context: Context,
    projection: Projection,
    view: View,
    motion: Motion,
    { own, focus, ratio }: { own?: number; focus?: number; ratio: number },
  ): void {
    const { cell, frame } = projection;
    const heads = view.room.members.flatMap((member) => {
      const head = motion.headOf(view, member.seat);
      const at = head && projection.pixel(head);
      return at && contains(frame, at) ? [{ member, at }] : [];
    });
    const centre = heads.find(({ member }) => member.seat === focus)?.at;
    if (centre) heads.sort((a, b) => distance(a.at, centre) - distance(b.at, centre));
    const taken = heads.map(({ at }) => inset({ ...at, width: 0, height: 0 }, -0.5 * cell));
    const size = Math.round(clamp(0.42 * cell, 10.5 * ratio, 15 * ratio));

    for (const [rank, { member, at }] of heads.entries()) {
      const { seat, name } = member;
      if (view.traits.health) paintHealth(context, at, cell, view.snake(seat)?.health ?? 0);
      const opacity = this.opacity[seat] ?? 0;
      if (rank >= MOST_TAGS && opacity < 0.02) continue;
      const tag = this.tagOf(context, seat === own ? "You" : name, size, seat === own ? undefined : skinOf(seat).light);
      const area = placed(tag, at, cell, frame);
      const shown = seat === focus || (rank < MOST_TAGS && !taken.some((other) => overlap(other, area)));
      if (shown) taken.push(area);
      this.opacity[seat] = opacity + ((shown ? 1 : 0) - opacity) * closing(motion.timeline.stepMs, FADE_MS);
      context.globalAlpha = opacity * 0.9;
      context.drawImage(tag, area.x, area.y);
      context.globalAlpha = 1;
    }
  }

  // Without a colour, it is dark text on white.
  private tagOf(context: Context, text: string, size: number, colour: string | undefined): HTMLCanvasElement {
    const font = `700 ${size}px ${FONT}`;
    let width = this.widths.get(font + text);
    if (width === undefined) {
      if (this.widths.size > 500) this.widths.clear();
      context.font = font;
      width = Math.ceil(Math.min(context.measureText(text).width, 9 * size) + size);
      this.widths.set(font + text, width);
    }
    const area = { x: 0, y: 0, width, height: Math.round(size * 1.45) };
    return sprite(`tag ${colour} ${text}`, area.width, area.height, (inner) => {
      box(inner, area, area.height / 2, colour ? `${NIGHT}8c` : WHITE);
      inner.font = font;
      inner.textAlign = "center";
      inner.fillStyle = colour ?? NIGHT;
      inner.fillText(text, area.width / 2, size * 1.07, area.width - size);
    });
  }
}

const distance = (a: Vec, b: Vec) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

// Above the head, or below it at the top of the board.
function placed({ width, height }: HTMLCanvasElement, head: Vec, cell: number, frame: Rect): Rect {
  const above = head.y - 0.8 * cell - height;
  const x = clamp(head.x - width / 2, frame.x, frame.x + frame.width - width);
  return { x: Math.round(x), y: Math.round(above < frame.y ? head.y + 0.8 * cell : above), width, height };
}

function paintHealth(context: Context, head: Vec, cell: number, health: number): void {
  const bar = { x: head.x - 0.45 * cell, y: head.y - 0.74 * cell, width: 0.9 * cell, height: 0.11 * cell };
  box(context, bar, bar.height / 2, `${NIGHT}aa`);
  const width = Math.max(bar.height, (bar.width * health) / 100);
  box(context, { ...bar, width }, bar.height / 2, health > 25 ? "#40dea0" : "#ff785a");
}
