// What one frame shows, and which of its snakes get a label.
import type { GhostRace } from "../daily/ghost_race";
import type { Steering } from "../motion/motion";
import type { TickTiming } from "../motion/timeline";
import type { View } from "../view/view";
import type { Label } from "./labels";
import { GOLD, skinOf, WHITE } from "./palette";
import { CROWD } from "./snakes";

export interface Scene {
  view: View;
  timing: TickTiming;
  /** The seat of the player at this screen, and of a second one. */
  own?: number;
  second?: number;
  /** The seat that the camera follows. */
  focus?: number;
  /** Seconds until the player's snake moves. */
  countdown?: number;
  steering: Steering;
  /** By seat, the words of the emotes on show. */
  emotes?: ReadonlyMap<number, string>;
  /** It is for a projector: every snake is named, in large letters. */
  big?: boolean;
  ghosts?: GhostRace;
}

export const localSeats = ({ own, second }: Scene) => [own, second].filter((seat) => seat !== undefined);
export const isCrowded = ({ view }: Scene) => view.snakes.filter(({ body }) => body.length > 0).length > CROWD;

/** The most important come first. `roomy` is whether cells are large enough to name snakes in a crowd. */
export function labelsOf(scene: Scene, size: number, roomy: boolean): Label[] {
  const { view, own, second, focus, countdown, emotes, big } = scene;
  const crowded = isCrowded(scene);
  const centre = view.snake(focus)?.body[0];
  const urgent: Label[] = [];
  const others: (Label & { distance: number })[] = [];
  for (const { seat, name } of view.room.members) {
    const head = view.snake(seat)?.body[0];
    const emote = emotes?.get(seat);
    if (!head) continue;
    if (emote) {
      urgent.push({ seat, text: emote, size: Math.round(1.25 * size), colour: GOLD, solid: true });
    } else if (seat !== own && seat !== second) {
      const distance = centre && !big ? Math.abs(head.x - centre.x) + Math.abs(head.y - centre.y) : 0;
      others.push({ seat, text: name, size, colour: skinOf(view.lookOf(seat)).light, distance });
    } else if (crowded || countdown || second !== undefined) {
      urgent.unshift({ seat, text: second === undefined ? "You" : name, size, colour: WHITE, solid: true });
    }
  }
  const inCrowd = own !== undefined ? 0 : roomy ? CROWD : 1;
  return [...urgent, ...others.sort((a, b) => a.distance - b.distance).slice(0, crowded && !big ? inCrowd : undefined)];
}
