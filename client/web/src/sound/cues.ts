// Which sounds a tick calls for.
import { Cause, Charm, ItemKind, SnakeState } from "../protocol/messages";
import type { View } from "../view/view";

export type Cue = "eat" | "gem" | "poison" | "flute" | "warning" | "charm" | "shed" | "death" | "win" | "go";

const OTHERS_VOLUME = 0.15;
const WATCHED_VOLUME = 0.5;
const MEAL_CUES: Partial<Record<ItemKind, Cue>> = {
  [ItemKind.GEM]: "gem",
  [ItemKind.POISON]: "poison",
  [ItemKind.FLUTE]: "flute",
};

/** Each cue with its volume, from 0 to 1. */
export function cuesOf(view: View, own: number | undefined): Map<Cue, number> {
  const cues = new Map<Cue, number>();
  const add = (cue: Cue, whose: number | undefined) => {
    const volume = whose === own ? 1 : own === undefined ? WATCHED_VOLUME : OTHERS_VOLUME;
    cues.set(cue, Math.max(volume, cues.get(cue) ?? 0));
  };
  const { happened, progress } = view;
  for (const { kind, seat } of happened.meals) add(MEAL_CUES[kind] ?? "eat", seat);
  for (const seat of happened.shed) add("shed", seat);
  for (const { cause, seat } of happened.deaths) {
    if (cause !== Cause.LEFT) add(cause === Cause.FILLED ? "win" : "death", seat);
  }
  if (happened.charmChanged && progress.charm === Charm.WARNING) add("warning", own);
  if (happened.charmChanged && progress.charm === Charm.ACTIVE) add("charm", own);
  if (happened.phaseChanged && progress.winner !== undefined) add("win", progress.winner);
  const winners = happened.phaseChanged && progress.winningTeam;
  if (winners) add("win", view.snake(own)?.status.team === winners ? own : undefined);
  const status = view.snake(own)?.status;
  if (status?.state === SnakeState.STARTING && status.startsAt === view.tick + 1) add("go", own);
  return cues;
}
