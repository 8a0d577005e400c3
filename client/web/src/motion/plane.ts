// Points, rectangles and easing.
export interface Vec {
  readonly x: number;
  readonly y: number;
}

export interface Rect extends Vec {
  readonly width: number;
  readonly height: number;
}

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
export const saturate = (value: number) => clamp(value, 0, 1);
export const modulo = (value: number, size: number) => ((value % size) + size) % size;

export function eased(value: number): number {
  const t = saturate(value);
  return t * t * (3 - 2 * t);
}

/** The share of a gap that closes in one step, when it shrinks exponentially with that time constant. */
export const closing = (stepMs: number, constantMs: number) => 1 - Math.exp(-stepMs / constantMs);

export function towards(from: Vec, to: Vec, share: number): Vec {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function inset({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by };
}

export function contains(rect: Rect, { x, y }: Vec): boolean {
  return x >= rect.x && y >= rect.y && x <= rect.x + rect.width && y <= rect.y + rect.height;
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
