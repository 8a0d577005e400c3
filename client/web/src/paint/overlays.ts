// Aids drawn on the board: the ends of a course, health, and the countdown with its rings.
import { orient, type Projection } from "../motion/camera";
import { inset, type Rect, type Vec } from "../motion/plane";
import { NIGHT, WHITE } from "./palette";
import { box, type Context, FONT, ring } from "./shapes";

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
