// Small drawing operations on a canvas.
import type { Rect } from "../motion/plane";
import { BLACK, blend, WHITE } from "./palette";

export type Context = CanvasRenderingContext2D;
export const TAU = 2 * Math.PI;
export const FONT = "ui-rounded, system-ui, sans-serif";

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

export function disc(context: Context, x: number, y: number, radius: number, fill: string | CanvasGradient): void {
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, Math.max(0, radius), 0, TAU);
  context.fill();
}

/** A disc lit from the top left. */
export function ball(context: Context, x: number, y: number, radius: number, colour: string): void {
  const light = context.createRadialGradient(x - radius * 0.35, y - radius * 0.4, 0, x, y, radius);
  light.addColorStop(0, blend(colour, WHITE, 0.55));
  light.addColorStop(0.45, colour);
  light.addColorStop(1, blend(colour, BLACK, 0.25));
  disc(context, x, y, radius, light);
}

/** Light that fades out from the origin. */
export function glow(context: Context, radius: number, colour: string): void {
  const light = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, `${colour}66`);
  light.addColorStop(0.4, `${colour}26`);
  light.addColorStop(0.7, `${colour}0a`);
  light.addColorStop(1, `${colour}00`);
  disc(context, 0, 0, radius, light);
}

export function ring(context: Context, x: number, y: number, radius: number, width: number, colour: string): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  context.stroke();
}

/** Strokes or fills a path in SVG's notation. */
export function stroke(context: Context, path: string, width: number, colour: string): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.stroke(new Path2D(path));
}

export function fill(context: Context, path: string, colour: string): void {
  context.fillStyle = colour;
  context.fill(new Path2D(path));
}

export function box(context: Context, { x, y, width, height }: Rect, radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.moveTo(x + width / 2, y);
  context.arcTo(x + width, y, x + width, y + height, radius);
  context.arcTo(x + width, y + height, x, y + height, radius);
  context.arcTo(x, y + height, x, y, radius);
  context.arcTo(x, y, x + width, y, radius);
  context.fill();
}

export function clip(context: Context, { x, y, width, height }: Rect): void {
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
}
