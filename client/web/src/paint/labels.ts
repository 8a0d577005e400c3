// The name tags and emotes beside heads. A tag gives way to heads and to tags placed before it.
import type { Projection } from "../motion/camera";
import type { Motion } from "../motion/motion";
import { closing, contains, inset, type Vec } from "../motion/plane";
import { placeTag } from "../motion/tag_layout";
import type { View } from "../view/view";
import { NIGHT } from "./palette";
import { box, type Context, FONT } from "./shapes";
import { sprite } from "./sprites";

const FADE_MS = 120;

export interface Label {
  seat: number;
  text: string;
  /** Of the text, in pixels. */
  size: number;
  colour: string;
  /** The colour is the tag's, and the text is dark. */
  solid?: boolean;
}

export class Labels {
  /** By seat, as of the last frame. */
  private shown = new Map<number, { opacity: number; side: Vec }>();
  private widths = new Map<string, number>();

  /** Draws in pixels. Earlier labels have the first choice of a place. */
  paint(context: Context, projection: Projection, view: View, motion: Motion, labels: Label[]): void {
    const { cell, frame } = projection;
    const before = this.shown;
    this.shown = new Map();
    if (labels.length === 0) return;
    const heads = view.snakes.map((_, seat) => {
      const head = motion.headOf(view, seat);
      return head && projection.pixel(head);
    });
    const taken = heads.flatMap((head) => (head ? inset({ ...head, width: 0, height: 0 }, -0.55 * cell) : []));
    const share = closing(motion.timeline.stepMs, FADE_MS);

    for (const label of labels) {
      const { seat } = label;
      const head = heads[seat];
      if (!head || !contains(frame, head)) continue;
      const picture = this.pictureOf(context, label);
      const { width, height } = picture;
      const upright = ((view.snake(seat)?.heading ?? 0) % 2 === 0) !== projection.turned;
      const last = before.get(seat);
      const place = placeTag({ head, width, height, upright, side: last?.side }, cell, frame, taken);
      if (!place) continue;
      taken.push(place.area);
      const opacity = (last?.opacity ?? 0) * (1 - share) + share;
      this.shown.set(seat, { opacity, side: place.side });
      context.globalAlpha = opacity * 0.92;
      context.drawImage(picture, place.area.x, place.area.y);
    }
    context.globalAlpha = 1;
  }

  private pictureOf(context: Context, { text, size, colour, solid }: Label): HTMLCanvasElement {
    const font = `700 ${size}px ${FONT}`;
    let width = this.widths.get(font + text);
    if (width === undefined) {
      if (this.widths.size > 500) this.widths.clear();
      context.font = font;
      width = Math.ceil(Math.min(context.measureText(text).width, 9 * size) + size);
      this.widths.set(font + text, width);
    }
    const area = { x: 0, y: 0, width, height: Math.round(size * 1.45) };
    return sprite(`tag ${colour} ${solid} ${text}`, area.width, area.height, (inner) => {
      box(inner, area, area.height / 2, solid ? colour : `${NIGHT}b8`);
      inner.font = font;
      inner.textAlign = "center";
      inner.fillStyle = solid ? NIGHT : colour;
      inner.fillText(text, area.width / 2, size * 1.07, area.width - size);
    });
  }
}
