// Aids drawn on the board: the map of a large one, the ends of a course, health, and the countdown with its rings.
import { orient, type Projection } from "../motion/camera";
import { inset, type Rect, type Vec } from "../motion/plane";
import type { View } from "../view/view";
import { NIGHT, skinOf, WHITE } from "./palette";
import { box, type Context, disc, FONT, ring } from "./shapes";

/** The whole board in a corner, with each head and the part that is on screen. Draws in pixels. */
export function paintMinimap(
  context: Context,
  projection: Projection,
  view: View,
  focus: number | undefined,
  ratio: number,
): void {
  const { frame, cell } = projection;
  const { origin, width, height } = view.board;
  const whole = projection.pixels({ x: origin - 0.5, y: -0.5, width, height });
  const scale = Math.min(130 * ratio, 0.22 * frame.width, 0.28 * frame.height) / Math.max(whole.width, whole.height);
  const left = frame.x + frame.width - whole.width * scale - 10 * ratio;
  const top = frame.y + frame.height - whole.height * scale - 10 * ratio;
  const shrunk = ({ x, y }: Vec) => ({ x: left + (x - whole.x) * scale, y: top + (y - whole.y) * scale });
  const shrunkArea = (area: Rect) => ({ ...shrunk(area), width: area.width * scale, height: area.height * scale });
  box(context, inset(shrunkArea(whole), -3 * ratio), 5 * ratio, `${NIGHT}b0`);
  box(context, shrunkArea(frame), Math.min(2 * ratio, cell * scale), "#ffffff26");
  for (const [seat, { body }] of view.snakes.entries()) {
    if (!body[0]) continue;
    const { x, y } = shrunk(projection.pixel(body[0]));
    context.fillStyle = skinOf(view.lookOf(seat)).colour;
    if (seat === focus) disc(context, x, y, 3 * ratio, WHITE);
    else context.fillRect(x - ratio, y - ratio, 2 * ratio, 2 * ratio);
  }
}

/** A course's columns come out of the dark at one end and burn away at the other. Draws in pixels. */
export function paintCourseEnds(context: Context, projection: Projection, area: Rect): void {
  const fade = (from: number, cells: number, colours: string[]) => {
    const start = projection.pixel({ x: from, y: 0 });
    const length = orient({ x: cells * projection.cell, y: 0 }, projection.turned);
    const gradient = context.createLinearGradient(start.x, start.y, start.x + length.x, start.y + length.y);
    for (const [index, colour] of colours.entries()) gradient.addColorStop(index / (colours.length - 1), colour);
    const { x, y, width, height } = projection.pixels({ ...area, x: from, width: cells });
    context.fillStyle = gradient;
    context.fillRect(x, y, width, height);
  };
  fade(area.x, 2.5, ["#e6461e", "#e6461e80", "#e6461e00"]);
  fade(area.x + area.width - 2.5, 2.5, [`${NIGHT}00`, `${NIGHT}b0`, NIGHT]);
}

/** Rings that close in on a head, to draw the eye. Draws in pixels. */
export function paintLocator(context: Context, head: Vec, cell: number, seconds: number): void {
  for (const offset of [0, 0.5]) {
    const closed = (seconds * 0.9 + offset) % 1;
    context.globalAlpha = 0.75 * Math.sin(Math.PI * closed);
    ring(context, head.x, head.y, cell * (0.9 + 2.6 * (1 - closed)), 0.09 * cell, WHITE);
  }
  context.globalAlpha = 1;
}

/** Draws in pixels. */
export function paintHealth(context: Context, head: Vec, cell: number, health: number): void {
  const bar = { x: head.x - 0.42 * cell, y: head.y - 0.7 * cell, width: 0.84 * cell, height: 0.1 * cell };
  box(context, inset(bar, -0.02 * cell), bar.height / 2, `${NIGHT}cc`);
  const width = Math.max(bar.height, (bar.width * health) / 100);
  box(context, { ...bar, width }, bar.height / 2, health > 25 ? "#40dea0" : "#ff785a");
}

/** A large, faint number on the floor, where it hides nothing. Draws in pixels. */
export function paintCountdown(context: Context, { frame }: Projection, seconds: number): void {
  const size = Math.round(0.6 * Math.min(frame.width, frame.height));
  context.font = `800 ${size}px ${FONT}`;
  context.textAlign = "center";
  context.fillStyle = "#ffffff1c";
  context.fillText(String(seconds), frame.x + frame.width / 2, frame.y + frame.height / 2 + 0.36 * size);
}
