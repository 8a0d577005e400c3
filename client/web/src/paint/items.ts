// What lies on the board to be eaten.
import type { Vec } from "../motion/plane";
import { ItemKind } from "../protocol/messages";
import { GOLD, INK, NIGHT, WHITE } from "./palette";
import { ball, box, type Context, disc, fill, glow, ring, stroke } from "./shapes";
import { cellSprite } from "./sprites";

const SPRITE_CELLS = 2;

const COLOURS: Partial<Record<ItemKind, string>> = {
  [ItemKind.FRUIT]: "#ff544e",
  [ItemKind.GEM]: "#5ae1ff",
  [ItemKind.POISON]: "#b0eb46",
  [ItemKind.FLUTE]: "#f8dca0",
  [ItemKind.RUNE]: GOLD,
};

export const colourOf = (kind: ItemKind) => COLOURS[kind] ?? INK;

/** Draws in cells around the origin. */
export function paintItemShape(context: Context, kind: ItemKind): void {
  const colour = colourOf(kind);
  switch (kind) {
    case ItemKind.FRUIT:
      stroke(context, "M0-.2-.04-.42", 0.07, "#a0703f");
      ball(context, 0, 0.06, 0.37, colour);
      fill(context, "M0-.3Q.08-.52.33-.44Q.24-.22 0-.3", "#78d764");
      break;
    case ItemKind.GEM:
      fill(context, "M-.44-.12H.44L0 .44Z", "#3794d4");
      fill(context, "M-.18-.12H.18L0 .44ZM-.44-.12-.24-.36H.24L.44-.12Z", colour);
      fill(context, "M-.18-.12 0-.36.18-.12Z", "#d8f8ff");
      break;
    case ItemKind.POISON:
      stroke(context, "M-.35-.29.35.35M.35-.29-.35.35", 0.12, INK);
      box(context, { x: -0.16, y: 0.05, width: 0.32, height: 0.3 }, 0.07, colour);
      disc(context, 0, -0.06, 0.3, colour);
      for (const x of [-0.12, 0.12]) disc(context, x, -0.02, 0.09, NIGHT);
      break;
    case ItemKind.FLUTE:
      stroke(context, "M-.33.33.33-.33", 0.2, colour);
      ball(context, 0.15, -0.15, 0.21, "#eeaa50");
      for (const x of [-0.08, -0.19, -0.3]) disc(context, x, -x, 0.045, NIGHT);
      break;
    case ItemKind.RUNE:
      ring(context, 0, 0, 0.38, 0.08, colour);
      stroke(context, "M0-.2V.21M-.15-.14 0 .02.15-.14", 0.08, WHITE);
      break;
    default:
      ball(context, 0, 0, 0.3, colour);
  }
}

/** Draws in pixels. With a `scale` it has a glow; without, it is much quicker. */
export function paintItem(context: Context, kind: ItemKind, at: Vec, cell: number, scale?: number): void {
  if (scale === undefined) {
    const picture = cellSprite(`item ${kind}`, cell, 1, (inner) => paintItemShape(inner, kind));
    context.drawImage(picture, at.x - cell / 2, at.y - cell / 2);
    return;
  }
  const picture = cellSprite(`glowing item ${kind}`, cell, SPRITE_CELLS, (inner) => {
    glow(inner, 1, colourOf(kind));
    paintItemShape(inner, kind);
  });
  const size = picture.width * scale;
  context.drawImage(picture, at.x - size / 2, at.y - size / 2, size, size);
}
