// The colours of the board. They are the window client's, so that a snake looks the same to everyone.
import type { Look } from "../protocol/messages";
import { COLOURS, PATTERNS } from "../view/looks";

export const NIGHT = "#091013";
export const INK = "#e8f1ee";
export const GOLD = "#ffcb3c";
export const CHARM = "#d696ff";
export const WHITE = "#ffffff";
export const BLACK = "#000000";

/** Both colours are #rrggbb. */
export function blend(from: string, to: string, share: number): string {
  const channel = (at: number) => {
    const [a, b] = [Number.parseInt(from.slice(at, at + 2), 16), Number.parseInt(to.slice(at, at + 2), 16)];
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}

export type Pattern = (typeof PATTERNS)[number];

export interface Skin {
  colour: string;
  light: string;
  dark: string;
  /** Light marks would not show on it. */
  pale: boolean;
  pattern: Pattern;
}

export function makeSkin(colour: string, pattern: Pattern): Skin {
  const pale = Number.parseInt(colour.slice(3, 5), 16) >= 0xc0;
  return { colour, pattern, pale, light: blend(colour, WHITE, 0.55), dark: blend(colour, BLACK, 0.45) };
}

const skins = COLOURS.map(([, colour]) => PATTERNS.map((pattern) => makeSkin(colour, pattern)));

export const AWAY_SKIN = makeSkin("#6f8688", "bands");

export function skinOf({ colour, pattern }: Look): Skin {
  return skins[colour % COLOURS.length]?.[pattern % PATTERNS.length] ?? AWAY_SKIN;
}

export const teamColour = (team: number) => skinOf({ colour: team - 1, pattern: 0 }).colour;

export interface Scenery {
  floor: string;
  wall: string;
}

const SCENERY = new Map<string, Scenery>([
  ["wrap", { floor: "#112838", wall: "#4a7896" }],
  ["maze", { floor: "#1b212d", wall: "#627292" }],
  ["duel", { floor: "#30251f", wall: "#967454" }],
  ["naga", { floor: "#251c34", wall: "#886aa8" }],
  ["constrictor", { floor: "#2e1c22", wall: "#9a5f6c" }],
  ["endless", { floor: "#29301e", wall: "#748050" }],
]);

export function sceneryOf(mode: string): Scenery {
  return SCENERY.get(mode) ?? { floor: "#142e26", wall: "#488068" };
}
