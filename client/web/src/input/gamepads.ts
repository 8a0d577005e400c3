// Polls gamepads with the standard mapping, and reports each press once.
import { arrowOf, type Command } from "./commands";

const BUTTONS: [number, Command][] = [
  [0, "accept"],
  [1, "back"],
  [3, "follow"],
  [4, "stepBack"],
  [5, "stepForward"],
  [9, "pause"],
  [12, "up"],
  [13, "down"],
  [14, "left"],
  [15, "right"],
];
const STICK_TILT = 0.55;
// The stick must favour one axis by this much, so that it does not flutter on a diagonal.
const STICK_LEAD = 0.15;

function heldOn(pad: Gamepad, before: Command[]): Command[] {
  const held = BUTTONS.filter(([button]) => pad.buttons[button]?.pressed).map(([, command]) => command);
  const [x = 0, y = 0] = pad.axes;
  if (Math.hypot(x, y) < STICK_TILT) return held;
  return Math.abs(Math.abs(x) - Math.abs(y)) < STICK_LEAD
    ? [...new Set([...held, ...before])]
    : [...held, arrowOf(x, y)];
}

/** `last` is true for the last of the pads that are connected. */
export function listenToGamepads(onCommand: (command: Command, last: boolean) => void): void {
  const held = new Map<number, Command[]>();
  const poll = () => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    for (const pad of pads) {
      const before = held.get(pad.index) ?? [];
      const now = heldOn(pad, before);
      held.set(pad.index, now);
      for (const command of now) if (!before.includes(command)) onCommand(command, pad === pads.at(-1));
    }
    requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll, { once: true });
}
