// Draws all the snakes in sight, in as much detail as their number allows.
import { orient, type Projection } from "../motion/camera";
import type { Motion } from "../motion/motion";
import { clamp, contains, modulo } from "../motion/plane";
import type { SnakeAnimation } from "../motion/snake_animation";
import type { Snake, View } from "../view/view";
import { AWAY_SKIN, type Skin, skinOf } from "./palette";
import { type Context, TAU } from "./shapes";
import { type Figure, paintHead, paintSnake } from "./snake";
import { cellSprite } from "./sprites";
import { shiftsInto } from "./wrapping";

/** More snakes than this are a crowd. */
export const CROWD = 16;
const SECTION_BUDGET = 2500;
const SMALLEST_DETAILED_CELL = 14;
const HEAD_ANGLES = 16;

interface Style {
  /** The seats of the players at this screen. */
  local: number[];
  /** Pixels of the canvas to one of CSS. */
  ratio: number;
  /** Drives tongues and eyelids. Without it they keep still. */
  seconds?: number;
  /** Other players' snakes are plain lines. */
  plain: boolean;
}

const skinFor = (view: View, { status }: Snake) => (status.away ? AWAY_SKIN : skinOf(view.lookOf(status.seat)));

export function paintFigure(context: Context, projection: Projection, view: View, figure: Figure): void {
  for (const shift of shiftsInto(projection.seen(1), figure.sections, view.board)) {
    projection.enter(context, shift);
    paintSnake(context, figure);
  }
  context.resetTransform();
}

// One stroke and one copied picture, which costs far less than a full figure.
function paintPlain(context: Context, projection: Projection, view: View, animation: SnakeAnimation, skin: Skin): void {
  const { cell, zero, turned } = projection;
  const corners = animation.corners();
  const angle = modulo(Math.round((animation.facing / TAU - (turned ? 0.25 : 0)) * HEAD_ANGLES), HEAD_ANGLES);
  const picture = cellSprite(`head ${skin.colour} ${angle}`, cell, 1.2, (inner) => {
    const facing = (angle * TAU) / HEAD_ANGLES;
    const gaze = { x: Math.cos(facing), y: Math.sin(facing) };
    paintHead(inner, { x: 0, y: 0 }, { facing, gaze, skin, mood: "awake", seconds: 1, detailed: false });
  });
  context.strokeStyle = skin.colour;
  for (const shift of shiftsInto(projection.seen(1), corners, view.board)) {
    const origin = projection.pixel(shift);
    context.beginPath();
    for (const corner of corners) {
      const { x, y } = orient(corner, turned);
      context[corner.gap ? "moveTo" : "lineTo"](origin.x + x * cell, origin.y + y * cell);
    }
    context.stroke();
    const head = projection.pixel(animation.head);
    const [x, y] = [head.x + origin.x - zero.x, head.y + origin.y - zero.y];
    context.drawImage(picture, Math.round(x - picture.width / 2), Math.round(y - picture.height / 2));
  }
}

export function paintSnakes(context: Context, projection: Projection, view: View, motion: Motion, style: Style): void {
  const { local, seconds } = style;
  const isOwn = (snake: Snake) => local.includes(snake.status.seat);
  const near = projection.seen(3);
  const snakes = view.snakes
    .filter(({ body }) => body.some((cell) => contains(near, cell)))
    .sort((a, b) => +isOwn(a) - +isOwn(b));
  const cells = snakes.reduce((sum, snake) => sum + snake.body.length, 1);
  const sectionsPerCell = clamp(Math.floor(Math.min(projection.cell / style.ratio / 3, SECTION_BUDGET / cells)), 2, 10);
  context.lineWidth = 0.66 * projection.cell;
  context.lineCap = context.lineJoin = "round";
  for (const snake of snakes) {
    const { seat, entranced, away } = snake.status;
    const animation = motion.animations[seat];
    if (!animation) continue;
    if (style.plain && !isOwn(snake)) {
      paintPlain(context, projection, view, animation, skinFor(view, snake));
      continue;
    }
    paintFigure(context, projection, view, {
      sections: animation.trace(sectionsPerCell),
      facing: animation.facing,
      gaze: animation.gaze,
      skin: skinFor(view, snake),
      own: isOwn(snake),
      mood: entranced ? "entranced" : away ? "asleep" : "awake",
      seconds: seconds === undefined ? 1 : seconds + 0.61 * seat,
      detailed: isOwn(snake) || (snakes.length <= CROWD && projection.cell >= SMALLEST_DETAILED_CELL),
    });
  }
}
