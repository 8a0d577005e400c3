// The name tags beside heads. A tag gives way to heads and to tags placed before it.
import type { Projection } from "../motion/camera";
import type { Motion } from "../motion/motion";
import { clamp, closing, contains, inset, overlap, towards, type Vec } from "../motion/plane";
import type { View } from "../view/view";
import { NIGHT, skinOf, WHITE } from "./palette";
import { box, type Context, FONT } from "./shapes";
import { sprite } from "./sprites";

const FADE_MS = 120;

interface TagStyle {
  own?: number;
  focus?: number;
  ratio: number;
  /** How many tags to show at most. */
  most: number;
  /** Whether the player's own snake needs one to be found. */
  tagOwn: boolean;
}

export class Labels {
  /** By seat. The offset is from the head to the middle of the tag. */
  private tags: { opacity: number; offset: Vec }[] = [];
  private widths = new Map<string, number>();

  /** Draws in pixels. `own` is tagged "You", and the others in order of their distance from `focus`. */
  paint(
    context: Context,
    projection: Projection,
    view: View,
    motion: Motion,
    { own, focus, ratio, most, tagOwn }: TagStyle,
  ): void {
    const { cell, frame } = projection;
    const heads = view.room.members.flatMap((member) => {
      const head = most > 1 || member.seat === focus ? motion.headOf(view, member.seat) : undefined;
      const at = head && projection.pixel(head);
      return at && contains(frame, at) ? [{ member, at }] : [];
    });
    const centre = heads.find(({ member }) => member.seat === focus)?.at;
    if (centre) heads.sort((a, b) => distance(a.at, centre) - distance(b.at, centre));
    const taken = heads.map(({ at }) => inset({ ...at, width: 0, height: 0 }, -0.5 * cell));
    const size = Math.round(clamp(0.42 * cell, 10.5 * ratio, 15 * ratio));
    const share = closing(motion.timeline.stepMs, FADE_MS);

    for (const [rank, { member, at }] of heads.entries()) {
      const { seat, name } = member;
      const before = this.tags[seat];
      if (rank >= most && (before?.opacity ?? 0) < 0.02) continue;
      const picture = this.pictureOf(
        context,
        seat === own ? "You" : name,
        size,
        seat === own ? undefined : skinOf(seat).light,
      );
      const { width, height } = picture;
      const upright = ((view.snake(seat)?.heading ?? 0) % 2 === 0) !== projection.turned;
      const wanted = offsetOf(picture, at, upright, projection);
      const offset = towards(before?.offset ?? wanted, wanted, share);
      const x = Math.round(clamp(at.x + offset.x - width / 2, frame.x, frame.x + frame.width - width));
      const area = { x, y: Math.round(at.y + offset.y - height / 2), width, height };
      const blocked = taken.some((other, index) => index !== rank && overlap(other, area));
      const shown = seat === own ? tagOwn : seat === focus || (rank < most && !blocked);
      if (shown) taken.push(area);
      const opacity = (before?.opacity ?? 0) * (1 - share) + (shown ? share : 0);
      this.tags[seat] = { opacity, offset };
      context.globalAlpha = opacity * 0.9;
      context.drawImage(picture, area.x, area.y);
    }
    context.globalAlpha = 1;
  }

  // Without a colour, it is dark text on white.
  private pictureOf(context: Context, text: string, size: number, colour: string | undefined): HTMLCanvasElement {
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
      box(inner, area, area.height / 2, colour ? `${NIGHT}55` : WHITE);
      inner.font = font;
      inner.textAlign = "center";
      inner.fillStyle = colour ?? NIGHT;
      inner.fillText(text, area.width / 2, size * 1.07, area.width - size);
    });
  }
}

const distance = (a: Vec, b: Vec) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

// A tag keeps out of its snake's way: beside one that runs up or down the screen, and otherwise above it.
function offsetOf(picture: HTMLCanvasElement, head: Vec, upright: boolean, { cell, frame }: Projection): Vec {
  const [x, y] = [0.7 * cell + picture.width / 2, 0.8 * cell + picture.height / 2];
  if (upright) return { x: head.x + x + picture.width / 2 > frame.x + frame.width ? -x : x, y: 0 };
  return { x: 0, y: head.y - y - picture.height / 2 < frame.y ? y : -y };
}
