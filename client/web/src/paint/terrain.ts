// What does not move: the rim, the floor and the obstacles.
import type { Projection } from "../motion/camera";
import { inset, type Rect } from "../motion/plane";
import { Charm, Ground } from "../protocol/messages";
import { type Cell, clockwise, HEADINGS, neighbour } from "../view/board";
import type { View } from "../view/view";
import { BLACK, blend, CHARM, sceneryOf, WHITE } from "./palette";
import { box, type Context, clip, disc, FONT, ring, stroke } from "./shapes";
import { cellSprite, sprite } from "./sprites";

const SHED_SKIN = "#e2dabe";
export const WARP_COLOURS = ["#c58bff", "#4fe3ff", "#ff9d42", "#ff6fb5", "#b4f05a", "#ffe45c", "#7d9bff", "#ff6b5e"];
const CELL: Rect = { x: -0.5, y: -0.5, width: 1, height: 1 };

/** The cells of the board, as a rectangle around their centres. */
export function areaOf({ board }: View): Rect {
  return { x: board.origin - 0.5, y: -0.5, width: board.width, height: board.height };
}

// Cells of one kind merge into a slab. `joins` has a bit for each side, clockwise from the top, with such a cell.
function paintSlab(context: Context, joins: number, top: string, edge: string, rounding: number, depth: number): void {
  const [up = 0, right = 0, down = 0, left = 0] = HEADINGS.map((side) => (joins >> side) & 1);
  const slab = { x: -0.5 - left, y: -0.5 - up, width: 1 + left + right, height: 1 + up + down };
  box(context, slab, rounding, edge);
  const face = { ...slab, y: slab.y - Math.min(0, depth), height: slab.height - Math.abs(depth) };
  box(context, face, Math.min(rounding, face.height / 2), top);
}

// The two ends of a warp have the same colour and, for those who cannot tell colours apart, the same letter.
function paintWarp(context: Context, group: number): void {
  const colour = WARP_COLOURS[group % WARP_COLOURS.length] ?? WHITE;
  box(context, CELL, 0.2, `${colour}40`);
  disc(context, 0, 0, 0.42, "#05030c");
  ring(context, 0, 0, 0.42, 0.13, colour);
  // Browsers round a font's size, and some have a least one.
  context.scale(0.01, 0.01);
  context.font = `800 52px ${FONT}`;
  context.textAlign = "center";
  context.fillStyle = colour;
  context.fillText(String.fromCharCode(65 + (group % 26)), 0, 19);
}

/** Draws one cell of ground around the origin. `variant` is the `joins` of a slab, or the group of a warp. */
export function paintGroundShape(context: Context, ground: Ground, wall: string, variant = 0): void {
  const raised = (top: string, rounding: number) =>
    paintSlab(context, variant, top, blend(top, BLACK, 0.5), rounding, 0.16);
  switch (ground) {
    case Ground.HAZARD:
      clip(context, CELL);
      box(context, CELL, 0, "#eb502830");
      stroke(context, "M-1 1 1-1M-1 0 0-1M0 1 1 0", 0.3, "#eb502866");
      break;
    case Ground.ROCK:
      raised("#969ca0", 0.42);
      stroke(context, "M.05-.05.22.1", 0.06, "#0000004d");
      stroke(context, "M-.24-.18-.08-.28", 0.12, "#ffffff66");
      break;
    case Ground.STUMP:
      raised("#b07e4a", 0.48);
      for (const radius of [0.12, 0.29]) ring(context, 0, -0.08, radius, 0.06, "#0000004d");
      break;
    case Ground.BOULDER:
      raised("#707a8a", 0.5);
      stroke(context, "M-.12.06.14 0", 0.18, "#00000033");
      disc(context, -0.12, -0.25, 0.06, "#ffffff40");
      break;
    case Ground.CHASM:
      paintSlab(context, variant, "#020306", "#7a5434", 0.2, -0.18);
      disc(context, 0.12, 0.14, 0.04, "#60466e96");
      break;
    case Ground.WARP:
      paintWarp(context, variant);
      break;
    case Ground.SKIN:
      box(context, inset(CELL, 0.06), 0.3, SHED_SKIN);
      box(context, inset(CELL, 0.13), 0.24, "#6b6560");
      stroke(context, "M0-.15.15 0 0 .15-.15 0Z", 0.09, SHED_SKIN);
      break;
    default:
      raised(wall, 0.2);
      box(context, { x: -0.38, y: -0.38, width: 0.76, height: 0.62 }, 0.12, "#ffffff14");
  }
}

// A solid rim kills and a dotted one wraps. Where the board goes on out of sight there is none.
function paintRim(context: Context, projection: Projection, view: View, colour: string, width: number): void {
  const area = areaOf(view);
  const board = projection.pixels(
    view.traits.scrolls ? { ...projection.seen(0), y: area.y, height: area.height } : area,
  );
  context.save();
  clip(context, inset(projection.frame, -width));
  if (view.board.wrap) {
    const { x, y, ...size } = inset(board, -width / 2);
    for (let along = projection.cell / 2; along < board.width; along += projection.cell) {
      for (const side of [y, y + size.height]) disc(context, board.x + along, side, width / 2, colour);
    }
    for (let along = projection.cell / 2; along < board.height; along += projection.cell) {
      for (const side of [x, x + size.width]) disc(context, side, board.y + along, width / 2, colour);
    }
  } else {
    box(context, inset(board, -width), 1.5 * width, colour);
    const { x, y, ...size } = board;
    context.clearRect(x, y, size.width, size.height);
  }
  context.restore();
}

function paintFloor(context: Context, { frame, zero, cell }: Projection, colour: string): void {
  const tile = sprite(`floor ${colour}`, 2 * cell, 2 * cell, (inner) => {
    inner.fillStyle = colour;
    inner.fillRect(0, 0, 2 * cell, 2 * cell);
    inner.fillStyle = blend(colour, WHITE, 0.028);
    inner.fillRect(0, 0, cell, cell);
    inner.fillRect(cell, cell, cell, cell);
  });
  const pattern = context.createPattern(tile, "repeat");
  pattern?.setTransform({ e: (zero.x - cell / 2) % (2 * cell), f: (zero.y - cell / 2) % (2 * cell) });
  context.fillStyle = pattern ?? colour;
  context.fillRect(frame.x, frame.y, frame.width, frame.height);
}

function joinsOf(view: View, at: Cell, turned: boolean): number {
  let joins = 0;
  for (const side of HEADINGS) {
    if (view.groundAt(neighbour(at, turned ? clockwise(side) : side)) === view.groundAt(at)) joins |= 1 << side;
  }
  return joins;
}

export function paintTerrain(context: Context, projection: Projection, view: View, rimWidth: number): void {
  const { floor, wall } = sceneryOf(view.settings.mode);
  const { charm } = view.progress;
  const { cell, turned } = projection;
  paintRim(context, projection, view, charm === Charm.UNSPECIFIED ? wall : CHARM, rimWidth);
  paintFloor(context, projection, charm === Charm.ACTIVE ? blend(floor, CHARM, 0.16) : floor);
  context.save();
  clip(context, projection.frame);
  const seen = projection.seen(0.5);
  for (let y = Math.ceil(seen.y); y < seen.y + seen.height; y++) {
    for (let x = Math.ceil(seen.x); x < seen.x + seen.width; x++) {
      const ground = view.groundAt({ x, y });
      if (ground === Ground.UNSPECIFIED) continue;
      const variant = view.warpAt({ x, y })?.group ?? joinsOf(view, { x, y }, turned);
      const picture = cellSprite(`ground ${ground} ${wall} ${variant}`, cell, 1, (inner) =>
        paintGroundShape(inner, ground, wall, variant),
      );
      const centre = projection.pixel({ x, y });
      context.drawImage(picture, centre.x - cell / 2, centre.y - cell / 2);
    }
  }
  context.restore();
}
