// Finds a place beside a head for a name tag.
import { clamp, overlap, type Rect, type Vec } from "./plane";

// From the head to the tag, in cells.
const CLEARANCE = 0.8;
// A tag keeps out of its snake's way: beside one that runs up or down the screen, and otherwise above or below.
const SIDES_UPRIGHT: Vec[] = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];
const SIDES_LEVEL: Vec[] = [
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];
const CORNERS: Vec[] = [-1, 1].flatMap((y) => [1, -1].map((x) => ({ x, y })));

export interface Tag {
  head: Vec;
  width: number;
  height: number;
  /** Whether the snake runs up or down the screen. */
  upright: boolean;
  /** Where the tag was in the last frame. It stays there if it can. */
  side?: Vec;
}

/** A place that is wholly in the frame and clear of all that is `taken`, if there is one. In pixels. */
export function placeTag(tag: Tag, cell: number, frame: Rect, taken: Rect[]): { area: Rect; side: Vec } | undefined {
  const { head, width, height } = tag;
  const sides = [...(tag.upright ? SIDES_UPRIGHT : SIDES_LEVEL), ...CORNERS];
  const along = (at: number, side: number, size: number, start: number, extent: number) =>
    Math.round(clamp(at + side * (CLEARANCE * cell + size / 2) - size / 2, start, start + extent - size));
  for (const side of sides.sort((a, b) => +(b === tag.side) - +(a === tag.side))) {
    const x = along(head.x, side.x, width, frame.x, frame.width);
    const y = along(head.y, side.y, height, frame.y, frame.height);
    const area = { x, y, width, height };
    if (!taken.some((other) => overlap(other, area))) return { area, side };
  }
  return undefined;
}
