// How each mark of the text form looks, and what it is called.
import { NIGHT, sceneryOf } from "../paint/palette";
import { type Context, disc, FONT, fill, ring, TAU } from "../paint/shapes";
import { paintGroundShape, WARP_COLOURS } from "../paint/terrain";
import { Ground } from "../protocol/messages";
import { OPEN, RANDOM_WARP, STARTS, WALL, WARP_LETTERS } from "./grid";

export const SCENERY = sceneryOf("maze");
export const MINT = "#40dea0";

export function colourOfWarp(mark: string): string {
  return WARP_COLOURS[WARP_LETTERS.indexOf(mark.toUpperCase()) % WARP_COLOURS.length] ?? "#e8f1ee";
}

/** Draws one cell around the origin. `joins` is as for paintGroundShape(). */
export function paintMark(context: Context, mark: string, joins = 0): void {
  if (mark === WALL) {
    paintGroundShape(context, Ground.WALL, SCENERY.wall, joins);
  } else if (STARTS.includes(mark)) {
    disc(context, 0, 0, 0.46, MINT);
    context.rotate((STARTS.indexOf(mark) * TAU) / 4);
    fill(context, "M0-.33.27.03H.1V.28H-.1V.03H-.27Z", NIGHT);
  } else {
    const colour = colourOfWarp(mark);
    const isExit = mark >= "a";
    if (isExit) context.setLineDash([0.19, 0.13]);
    else disc(context, 0, 0, 0.42, "#05030c");
    ring(context, 0, 0, 0.41, isExit ? 0.09 : 0.13, colour);
    // Browsers round a font's size, and some have a least one.
    context.scale(0.01, 0.01);
    context.font = `800 52px ${FONT}`;
    context.textAlign = "center";
    context.fillStyle = colour;
    context.fillText(mark, 0, isExit ? 16 : 19);
  }
}

export function nameOfMark(mark: string): string {
  if (mark === OPEN) return "open";
  if (mark === WALL) return "wall";
  if (mark === RANDOM_WARP) return "random warp";
  if (STARTS.includes(mark)) return `start facing ${["up", "right", "down", "left"][STARTS.indexOf(mark)]}`;
  return mark >= "a" ? `exit of warp ${mark.toUpperCase()}` : `warp ${mark}`;
}
