// Games, leagues and times, in words.
import { ordinal } from "../app/results";
import { Cause } from "../protocol/messages";
import { type BotGame, type BotTally, type League, OPEN_LEAGUE, type ScriptProblem } from "./protocol";

export type Outcome = "won" | "drew" | "lost";

export const DEATHS: Record<Cause, string> = {
  [Cause.UNSPECIFIED]: "",
  [Cause.WALL]: "hit a wall",
  [Cause.SELF]: "ran into itself",
  [Cause.SNAKE]: "ran into another snake",
  [Cause.HEAD]: "met a snake head-on",
  [Cause.STARVED]: "starved",
  [Cause.HAZARD]: "withered in a hazard",
  [Cause.LEFT]: "left the game",
  [Cause.FILLED]: "filled the board",
};

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const problemText = ({ line, text }: ScriptProblem) => (line > 0 ? `Line ${line}: ${text}` : text);
export const leagueTitle = ({ code, name }: League) => (code === OPEN_LEAGUE ? "Open league" : name);

/** Whether the bot was still playing when the game ended. */
export function survived({ sides, seat }: BotGame): boolean {
  const side = sides[seat];
  return side !== undefined && !side.failed && (side.death === Cause.UNSPECIFIED || side.death === Cause.FILLED);
}

/** For the bot in the game's `seat`. Alone, to survive is to win. */
export function outcomeOf(game: BotGame): Outcome {
  const side = game.sides[game.seat];
  if (!side || side.failed) return "lost";
  if (game.sides.length === 1) return survived(game) ? "won" : "lost";
  return game.winner === game.seat ? "won" : side.place === 1 ? "drew" : "lost";
}

export const rivalsOf = ({ sides, seat }: BotGame) =>
  sides.flatMap(({ name }, index) => (index === seat ? [] : name)).join(", ");

/** Such as "Lost to easy", for the bot in the game's `seat`. */
export function headlineOf(game: BotGame): string {
  const side = game.sides[game.seat];
  const outcome = outcomeOf(game);
  if (!side || side.failed) return "Stopped by an error";
  if (game.sides.length === 1) return outcome === "won" ? "Survived" : "Died";
  if (game.sides.length > 2) return `${ordinal(side.place)} of ${game.sides.length}`;
  return `${{ won: "Beat", drew: "Drew with", lost: "Lost to" }[outcome]} ${rivalsOf(game)}`;
}

/** Such as "hit a wall after 12 ticks, at length 4". */
export function fateOf({ sides, seat }: BotGame): string {
  const side = sides[seat];
  if (!side) return "";
  const fate = side.failed ? "failed" : DEATHS[side.death] || "alive";
  return `${fate} after ${count(side.ticks, "tick")}, at length ${side.length}`;
}

/** Such as "Ada beat easy", for someone who follows neither. */
export function resultOf({ sides, winner }: BotGame): string {
  const names = sides.map(({ name }) => name);
  if (winner === undefined)
    return `${sides.flatMap(({ name, place }) => (place === 1 ? name : [])).join(" and ")} drew`;
  return `${names[winner]} beat ${names.filter((_, seat) => seat !== winner).join(", ")}`;
}

export const percent = (share: number) => `${Math.round(100 * share)}%`;
export const winRate = (tally: BotTally | undefined) => (tally?.games ? percent(tally.wins / tally.games) : "");

/** The 95% Wilson interval of a win rate, as `snakepit-bot match` gives it. */
export function wilsonInterval(wins: number, games: number): [low: number, high: number] {
  const z = 1.96;
  const centre = wins + (z * z) / 2;
  const spread = z * Math.sqrt((wins * (games - wins)) / games + (z * z) / 4);
  return [Math.max(0, (centre - spread) / (games + z * z)), Math.min(1, (centre + spread) / (games + z * z))];
}

export const dateAndTime = (unix: bigint) =>
  new Date(1000 * Number(unix)).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function duration(seconds: number): string {
  if (seconds < 100) return `${Math.max(0, Math.ceil(seconds))} s`;
  if (seconds < 100 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${Math.round(seconds / 3600)} hours` : `${Math.round(seconds / 86400)} days`;
}
