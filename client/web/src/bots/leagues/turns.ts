// Which of a league's recent games a board shows next.
import type { BotGame } from "../protocol";

/** When each game was last chosen, in turns. The boards of a page share one, and so show different games. */
export type Turns = Map<bigint, number>;

/** The newest game that has not been shown, or else the one shown longest ago. */
export function chooseGame(recent: BotGame[], turns: Turns): BotGame | undefined {
  const turnOf = ({ id }: BotGame) => turns.get(id) ?? 0;
  const [next] = [...recent].sort((a, b) => turnOf(a) - turnOf(b));
  for (const id of turns.keys()) if (!recent.some((game) => game.id === id)) turns.delete(id);
  if (next) turns.set(next.id, Math.max(0, ...turns.values()) + 1);
  return next;
}
