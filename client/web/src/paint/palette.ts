// The colours of the board. They are the window client's, so that a snake looks the same to everyone.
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

export type Pattern = "diamonds" | "bands" | "spots" | "stripe";

export interface Skin {
  colour: string;
  light: string;
  dark: string;
  pattern: Pattern;
}

export function makeSkin(colour: string, pattern: Pattern): Skin {
  return { colour, pattern, light: blend(colour, WHITE, 0.55), dark: blend(colour, BLACK, 0.45) };
}

// Okabe and Ito's set for colour-blind readers, with its blue lightened for a dark ground.
const COLOURS = ["#00b282", "#e69f00", "#56b4e9", "#cc79a7", "#f0e442", "#d55e00", "#2878d7"];
const PATTERNS: Pattern[] = ["diamonds", "bands", "stripe", "spots"];
const skins: Skin[] = [];

/** No two of the first 28 seats share both colour and pattern, and neighbours differ in both. */
export function skinOf(seat: number): Skin {
  skins[seat] ??= makeSkin(COLOURS[seat % COLOURS.length] ?? INK, PATTERNS[seat % PATTERNS.length] ?? "spots");
  return skins[seat];
}

export interface Scenery {
  floor: string;
  wall: string;
}

const SCENERY = new Map<string, Scenery>([
  ["wrap", { floor: "#112838", wall: "#4a7896" }],
  ["maze", { floor: "#1b212d", wall: "#627292" }],
  ["duel", { floor: "#30251f", wall: "#967454" }],
  ["naga", { floor: "#251c34", wall: "#886aa8" }],
  ["endless", { floor: "#29301e", wall: "#748050" }],
]);

export function sceneryOf(mode: string): Scenery {
  return SCENERY.get(mode) ?? { floor: "#142e26", wall: "#488068" };
}
