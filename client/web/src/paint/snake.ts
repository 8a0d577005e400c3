// Draws one snake, in cells.
import { saturate, type Vec } from "../motion/plane";
import type { Section } from "../motion/snake_animation";
import { NIGHT, type Pattern, type Skin, WHITE } from "./palette";
import { type Context, disc, ring, stroke, TAU } from "./shapes";

export type Mood = "awake" | "asleep" | "entranced" | "dead";

export interface Figure {
  sections: Section[];
  facing: number;
  gaze: Vec;
  skin: Skin;
  /** The player's own snake has a white rim. */
  own: boolean;
  mood: Mood;
  /** Drives the tongue and the eyelids. */
  seconds: number;
  /** Whether it is drawn large enough for shading and nostrils to show. */
  detailed: boolean;
}

type Face = Omit<Figure, "sections" | "own">;

const EYE_FORWARD = 0.08;
const EYE_ASIDE = 0.22;

// The outline of the body, at `share` of its width.
function outline(context: Context, sections: Section[], share: number): void {
  const side = ({ x, y, forwardX, forwardY, halfWidth }: Section, sign: number) =>
    [x + sign * forwardY * halfWidth * share, y - sign * forwardX * halfWidth * share] as const;
  context.beginPath();
  let start = 0;
  for (const [index, section] of sections.entries()) {
    if (index === start) context.moveTo(...side(section, 1));
    else context.lineTo(...side(section, 1));
    if (sections[index + 1] && !sections[index + 1]?.gap) continue;
    context.lineTo(
      section.x - section.forwardX * section.halfWidth * share,
      section.y - section.forwardY * section.halfWidth * share,
    );
    for (const back of sections.slice(start, index + 1).reverse()) context.lineTo(...side(back, -1));
    start = index + 1;
  }
}

// Each mark's corners, as pairs of distances forward and to the side, in half-widths of the body.
const MARKS: Partial<Record<Pattern, number[][]>> = {
  diamonds: [[0.85, 0, 0, 0.62, -0.85, 0, 0, -0.62]],
  bands: [[0.45, 0.9, -0.45, 0.9, -0.45, -0.9, 0.45, -0.9]],
  chevrons: [[0.9, 0, 0, 0.9, -0.65, 0.9, 0.2, 0, -0.65, -0.9, 0, -0.9]],
  checks: [
    [1, 0, 1, 0.88, 0, 0.88, 0, 0],
    [0, 0, 0, -0.88, -1, -0.88, -1, 0],
  ],
};

function addMark(context: Context, { x, y, forwardX, forwardY, halfWidth }: Section, pattern: Pattern): void {
  for (const corners of MARKS[pattern] ?? []) {
    for (let index = 0; index < corners.length; index += 2) {
      const [forward, aside] = [(corners[index] ?? 0) * halfWidth, (corners[index + 1] ?? 0) * halfWidth];
      context[index === 0 ? "moveTo" : "lineTo"](
        x + forwardX * forward - forwardY * aside,
        y + forwardY * forward + forwardX * aside,
      );
    }
  }
  if (pattern !== "spots" && pattern !== "rings") return;
  context.moveTo(x, y);
  context.arc(x, y, halfWidth * (pattern === "spots" ? 0.45 : 0.76), 0, TAU);
  if (pattern === "rings") context.arc(x, y, halfWidth * 0.42, TAU, 0, true);
}

// Marks keep their distance from the head, and so move with the body.
function paintPattern(context: Context, sections: Section[], { pattern, light, dark, pale }: Skin): void {
  if (pattern === "plain") return;
  context.fillStyle = (pattern === "spots" || pattern === "stripe") && !pale ? light : dark;
  if (pattern === "stripe") {
    outline(context, sections, 0.26);
    context.fill();
    return;
  }
  context.beginPath();
  let along = 0.9;
  let before: Section | undefined;
  for (const section of sections) {
    for (; before && along <= section.along; along += 0.75) {
      addMark(context, between(before, section, (along - before.along) / (section.along - before.along)), pattern);
    }
    before = section;
  }
  context.fill();
}

function between(a: Section, b: Section, share: number): Section {
  return {
    x: a.x + (b.x - a.x) * share,
    y: a.y + (b.y - a.y) * share,
    forwardX: a.forwardX + (b.forwardX - a.forwardX) * share,
    forwardY: a.forwardY + (b.forwardY - a.forwardY) * share,
    halfWidth: a.halfWidth + (b.halfWidth - a.halfWidth) * share,
    along: 0,
  };
}

// 0 to 1 and back, for `lasting` seconds in every `period`.
const nowAndThen = (seconds: number, period: number, lasting: number) =>
  Math.sin(Math.PI * saturate((seconds % period) / lasting));

function paintEyePair(context: Context, shift: Vec, radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(EYE_FORWARD + shift.x, shift.y - EYE_ASIDE, radius, 0, TAU);
  context.arc(EYE_FORWARD + shift.x, shift.y + EYE_ASIDE, radius, 0, TAU);
  context.fill();
}

function paintEyes(context: Context, { mood, seconds, facing, gaze }: Face): void {
  if (mood === "dead") {
    stroke(context, "M-.02-.32l.2.2m0-.2-.2.2M-.02.12l.2.2m0-.2-.2.2", 0.07, NIGHT);
  } else if (mood === "asleep" || nowAndThen(seconds + 2, 4.3, 0.13) > 0.1) {
    stroke(context, "M.08-.33v.2M.08.13v.2", 0.07, NIGHT);
  } else if (mood === "entranced") {
    paintEyePair(context, { x: 0, y: 0 }, 0.2, WHITE);
    const radius = 0.05 + 0.12 * ((seconds * 2.5) % 1);
    for (const y of [-EYE_ASIDE, EYE_ASIDE]) ring(context, EYE_FORWARD, y, radius, 0.06, "#8228c8");
  } else {
    const [sine, cosine] = [0.075 * Math.sin(facing), 0.075 * Math.cos(facing)];
    paintEyePair(context, { x: 0, y: 0 }, 0.18, WHITE);
    paintEyePair(context, { x: gaze.x * cosine + gaze.y * sine, y: gaze.y * cosine - gaze.x * sine }, 0.105, NIGHT);
  }
}

function paintSkull(context: Context, head: Vec, facing: number, rim: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(head.x, head.y, 0.5 + rim, 0.44 + rim, facing, 0, TAU);
  context.fill();
}

export function paintSnake(context: Context, figure: Figure): void {
  const { sections, skin, facing, detailed } = figure;
  const head = sections[0];
  if (!head) return;
  if (figure.own) {
    paintSkull(context, head, facing, 0.11, WHITE);
    outline(context, sections, 1);
    context.strokeStyle = WHITE;
    context.lineWidth = 0.22;
    context.lineJoin = "round";
    context.stroke();
  }
  if (detailed) {
    outline(context, sections, 1.06);
    context.fillStyle = skin.dark;
    context.fill();
    paintSkull(context, head, facing, 0.035, skin.dark);
  }
  outline(context, sections, detailed ? 0.88 : 1);
  context.fillStyle = skin.colour;
  context.fill();
  paintPattern(context, sections, skin);
  if (detailed) {
    outline(context, sections, 0.5);
    context.fillStyle = "#ffffff1f";
    context.fill();
  }
  paintHead(context, head, figure);
}

export function paintHead(context: Context, head: Vec, figure: Face): void {
  const { skin, facing, detailed, seconds } = figure;
  context.save();
  context.translate(head.x, head.y);
  context.rotate(facing);
  const out = figure.mood === "awake" && detailed ? nowAndThen(seconds, 1.7, 0.45) : 0;
  if (out > 0.05) {
    const [fork, prong] = [0.42 + 0.3 * out, 0.12 * out];
    stroke(context, `M0 0H${fork}l${prong} ${prong}M${fork} 0l${prong} ${-prong}`, 0.07, "#ff4669");
  }
  paintSkull(context, { x: 0, y: 0 }, 0, detailed ? -0.02 : 0, skin.colour);
  if (detailed) {
    disc(context, 0.04, 0, 0.33, "#ffffff1f");
    for (const y of [-0.09, 0.09]) disc(context, 0.37, y, 0.03, skin.dark);
  }
  paintEyes(context, figure);
  context.restore();
}
