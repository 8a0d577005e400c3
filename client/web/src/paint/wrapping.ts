import type { Rect, Vec } from "../motion/plane";
import type { Board } from "../view/board";

/** The shifts under which some of `points` falls in `seen`: on a board that wraps, a body may need several. */
export function shiftsInto(seen: Rect, points: readonly Vec[], board: Board): Vec[] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  const along = (least: number, most: number, size: number) => {
    if (!board.wrap) return least <= 0 && most >= 0 ? [0] : [];
    const shifts = [];
    for (let shift = Math.ceil(least / size) * size; shift <= most; shift += size) shifts.push(shift);
    return shifts;
  };
  const columns = along(seen.x - right, seen.x + seen.width - left, board.width);
  return along(seen.y - bottom, seen.y + seen.height - top, board.height).flatMap((y) =>
    columns.map((x) => ({ x, y })),
  );
}
