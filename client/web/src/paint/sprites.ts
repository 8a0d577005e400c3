// Pictures that are drawn once and then copied.
import { type Context, contextOf } from "./shapes";

// Resizing a window leaves a set behind for each size.
const MAX_SPRITES = 600;
const sprites = new Map<string, HTMLCanvasElement>();

/** A picture of that size in pixels. `key` must name all that `paint` depends on, other than the size. */
export function sprite(key: string, width: number, height: number, paint: (context: Context) => void) {
  const id = `${width} ${height} ${key}`;
  let canvas = sprites.get(id);
  if (!canvas) {
    if (sprites.size >= MAX_SPRITES) sprites.clear();
    canvas = document.createElement("canvas");
    canvas.width = Math.max(1, width);
    canvas.height = Math.max(1, height);
    paint(contextOf(canvas));
    sprites.set(id, canvas);
  }
  return canvas;
}

/** A square picture `cells` wide, which `paint` draws in cells around its centre. */
export function cellSprite(key: string, cell: number, cells: number, paint: (context: Context) => void) {
  const size = Math.round(cell * cells);
  return sprite(key, size, size, (context) => {
    context.setTransform(size / cells, 0, 0, size / cells, size / 2, size / 2);
    paint(context);
  });
}
