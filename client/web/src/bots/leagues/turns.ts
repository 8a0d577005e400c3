// Which of a league's recent games a board shows next.
import type { BotGame } from "../protocol";

/** When each game was last chosen, in turns. The boards of a page share one, and so show different games. */
export type Turns = Map<bigint, number>;

/** A league plays the same bots several times running, so each line-up's newest game goes before any second one. */
export function varied(recent: BotGame[]): BotGame[] {
  const lineUps = recent.map(({ sides }) => `${sides.map(({ player }) => player).sort()}`);
  return recent
    .map((game, index) => ({ game, repeats: lineUps.slice(0, index).filter((each) => each === lineUps[index]).length }))
    .sort((a, b) => a.repeats - b.repeats)
    .map(({ game }) => game);
}

/** The first game that has not been shown, or else the one shown longest ago. */
export function chooseGame(recent: BotGame[], turns: Turns): BotGame | undefined {
  const turnOf = ({ id }: BotGame) => turns.get(id) ?? 0;
  const [next] = varied(recent).sort((a, b) => turnOf(a) - turnOf(b));
  for (const id of turns.keys()) if (!recent.some((game) => game.id === id)) turns.delete(id);
  if (next) turns.set(next.id, Math.max(0, ...turns.values()) + 1);
  return next;
}
