// Small pictures, drawn by the code that draws the board.
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { paintItemShape } from "../paint/items";
import { sceneryOf, skinOf } from "../paint/palette";
import { slithering } from "../paint/poses";
import { box, type Context, contextOf } from "../paint/shapes";
import { paintSnake } from "../paint/snake";
import { paintGroundShape } from "../paint/terrain";
import { Ground, ItemKind, type Look } from "../protocol/messages";
import { numberedLook } from "../view/looks";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function redraw(canvas: HTMLCanvasElement, columns: number, paint: (context: Context) => void): void {
  const context = contextOf(canvas);
  const cell = canvas.width / columns;
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.save();
  context.setTransform(cell, 0, 0, cell, canvas.width / 2, canvas.height / 2);
  paint(context);
  context.restore();
}

function at(context: Context, x: number, y: number, paint: () => void): void {
  context.save();
  context.translate(x, y);
  paint();
  context.restore();
}

interface PictureProps {
  kind: string;
  /** It is drawn again when this changes. */
  subject: unknown;
  columns: number;
  rows: number;
  /** In CSS pixels. */
  cell: number;
  paint: (context: Context) => void;
}

function Picture({ kind, subject, columns, rows, cell, paint }: PictureProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = cell * Math.max(2, devicePixelRatio);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `paint` is new each time, and `subject` stands for it.
  useLayoutEffect(() => {
    if (canvas.current) redraw(canvas.current, columns, paint);
  }, [subject, pixels]);
  return (
    <span class={kind} aria-hidden="true">
      <canvas ref={canvas} width={Math.round(columns * pixels)} height={Math.round(rows * pixels)} />
    </span>
  );
}

/** A `large` one stays sharp at several times the usual size. */
export function Swatch({ look, own = false, large }: { look: Look; own?: boolean; large?: boolean }) {
  const paint = (context: Context) => paintSnake(context, { ...slithering(skinOf(look), 0.95, 2.5, 0.1), own });
  const subject = `${look.colour} ${look.pattern} ${own}`;
  return <Picture kind="swatch" subject={subject} columns={3.3} rows={1.4} cell={large ? 40 : 12} paint={paint} />;
}

export function ItemPicture({ kind }: { kind: ItemKind }) {
  const paint = (context: Context) => paintItemShape(context, kind);
  return <Picture kind="sample" subject={kind} columns={1} rows={1} cell={28} paint={paint} />;
}

export function GroundPicture({ ground }: { ground: Ground }) {
  const paint = (context: Context) => paintGroundShape(context, ground, sceneryOf("").wall);
  return <Picture kind="sample" subject={ground} columns={1} rows={1} cell={28} paint={paint} />;
}

function paintMode(context: Context, name: string): void {
  const { floor, wall } = sceneryOf({ royale: "duel", daily: "endless" }[name] ?? name);
  const snake = (seat: number, x: number, y: number, length = 2.2) =>
    at(context, 0, y, () => paintSnake(context, slithering(skinOf(numberedLook(seat)), x, length, 0.22)));
  const item = (kind: ItemKind, x: number, y: number) => at(context, x, y, () => paintItemShape(context, kind));
  const ground = (kind: Ground, x: number, y: number, joins = 0) =>
    at(context, x, y, () => paintGroundShape(context, kind, wall, joins));
  box(context, { x: -2.5, y: -1.5, width: 5, height: 3 }, 0, floor);
  if (name === "wrap") {
    snake(2, -1.2, 0, 4);
    snake(2, 3.8, 0, 3.2);
  } else if (name === "maze") {
    for (const x of [-2, -1, 0]) ground(Ground.WALL, x, -1, x < 0 ? 0b1011 : 0b1001);
    for (const y of [0, 1]) ground(Ground.WALL, 2, y, y ? 0b0111 : 0b0110);
    snake(5, 0.5, 0.4);
  } else if (name === "duel") {
    snake(1, 0.3, -0.6);
    context.rotate(Math.PI);
    snake(2, 0.3, -0.6);
  } else if (name === "royale") {
    for (const y of [-1, 0, 1]) for (const x of [-2, 2]) ground(Ground.HAZARD, x, y);
    snake(1, 0.7, 0);
  } else if (name === "naga") {
    item(ItemKind.GEM, 1.6, 0.5);
    item(ItemKind.FLUTE, 0.5, -0.75);
    snake(3, 0.1, 0.5);
  } else if (name === "constrictor") {
    snake(7, 1.6, -0.6, 9);
    context.rotate(Math.PI);
    snake(4, 1.2, -0.6, 9);
  } else if (name === "daily") {
    item(ItemKind.RUNE, 1.7, 0.6);
    context.globalAlpha = 0.35;
    snake(2, 1.4, -0.7, 3);
    context.globalAlpha = 1;
    snake(5, 0.3, 0.6, 3);
  } else if (name === "endless") {
    ground(Ground.ROCK, 1.7, -0.75);
    item(ItemKind.RUNE, 1.5, 0.6);
    snake(9, 0, 0.3, 3);
  } else {
    item(ItemKind.FRUIT, 1.5, 0);
    snake(0, 0.2, 0);
  }
}

export function ModePicture({ name }: { name: string }) {
  const paint = (context: Context) => paintMode(context, name);
  return <Picture kind="mode-picture" subject={name} columns={5} rows={3} cell={22} paint={paint} />;
}

/** The snake of the logo. It moves unless `still`. */
export function Mascot({ still }: { still?: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let request = 0;
    const draw = (now: number) => {
      const moves = !still && !reducedMotion.matches;
      if (!canvas.current) return;
      redraw(canvas.current, 10, (context) => {
        at(context, 4.3, 0, () => paintItemShape(context, ItemKind.FRUIT));
        paintSnake(context, slithering(skinOf(numberedLook(0)), 2.8, 7.4, 0.42, moves ? now / 1000 : 1));
      });
      if (moves) request = requestAnimationFrame(draw);
    };
    draw(performance.now());
    return () => cancelAnimationFrame(request);
  }, [still]);
  const pixels = Math.round(26 * devicePixelRatio);
  return (
    <span class="mascot" aria-hidden="true">
      <canvas ref={canvas} width={10 * pixels} height={2 * pixels} />
    </span>
  );
}
