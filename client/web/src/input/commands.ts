// What keys, gamepads and swipes ask for, whichever of them it comes from.
import { DOWN, type Heading, LEFT, RIGHT, UP } from "../view/board";

export type Arrow = "up" | "right" | "down" | "left";
export type Command =
  | Arrow
  | "accept"
  | "back"
  | "again"
  | "pause"
  | "start"
  | "follow"
  | "stepBack"
  | "stepForward"
  | "chat"
  | "results"
  | "saveResults"
  | "players"
  | "look"
  | `emote${1 | 2 | 3 | 4}`
  | "help"
  | "mute"
  | "fullScreen";

export const HEADING_OF: Partial<Record<Command, Heading>> = { up: UP, right: RIGHT, down: DOWN, left: LEFT };

// By KeyboardEvent.code, which names a key's position: WASD is ZQSD on a French keyboard.
const KEYS: [Command, ...string[]][] = [
  ["up", "ArrowUp", "KeyW", "KeyK"],
  ["right", "ArrowRight", "KeyD", "KeyL"],
  ["down", "ArrowDown", "KeyS", "KeyJ"],
  ["left", "ArrowLeft", "KeyA", "KeyH"],
  ["accept", "Enter", "NumpadEnter", "Space"],
  ["back", "Escape"],
  ["again", "KeyR", "KeyN"],
  ["pause", "KeyP"],
  ["start", "KeyG"],
  ["follow", "Tab"],
  ["stepBack", "Comma"],
  ["stepForward", "Period"],
  ["chat", "KeyT"],
  ["results", "KeyB"],
  ["saveResults", "KeyE"],
  ["players", "KeyU"],
  ["look", "KeyO"],
  ["emote1", "Digit1", "Numpad1"],
  ["emote2", "Digit2", "Numpad2"],
  ["emote3", "Digit3", "Numpad3"],
  ["emote4", "Digit4", "Numpad4"],
  ["mute", "KeyM"],
  ["fullScreen", "KeyF"],
];

/** Whether an input method has the key. Safari tells of the key that ends a composition only by this code. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

export function commandOfKey(event: KeyboardEvent): Command | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.key === "?") return "help";
  return KEYS.find((keys) => keys.includes(event.code, 1))?.[0];
}

/** The way that a movement mostly goes, with y downward. */
export function arrowOf(x: number, y: number): Arrow {
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "right" : "left";
  return y > 0 ? "down" : "up";
}
