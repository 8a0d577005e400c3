// The results of a match, in words and as CSV.
import * as pb from "../protocol/messages";
import { teamName } from "../view/looks";

const CAUSES = ["", "wall", "self", "snake", "head", "starved", "hazard", "left", "filled"];
const DEATHS = [
  "",
  "Crashed",
  "Got tangled up",
  "Ran into a snake",
  "Met a snake head-on",
  "Starved",
  "Withered in the hazard",
  "Left",
  "Filled the board",
];

export const cupIsOver = ({ cupGame, cupGames }: pb.Results) => cupGame > 0 && cupGame === cupGames;
export const scoreLabel = ({ knockout, rounds }: pb.Results) => (knockout ? "Stages" : rounds ? "Wins" : "Points");
export const lastDeath = ({ cause, killer }: pb.PlayerResult) =>
  killer ? `Killed by ${killer}` : (DEATHS[cause] ?? "");

export function ordinal(place: number): string {
  const suffix = place % 100 >= 11 && place % 100 <= 13 ? undefined : [undefined, "st", "nd", "rd"][place % 10];
  return `${place}${suffix ?? "th"}`;
}

export interface Finisher {
  name: string;
  look: pb.Look;
  place: number;
  points: number;
}

/** The teams, or else the players, by their place in the match or in the cup. */
export function finishers({ teams, players }: pb.Results, inCup: boolean): Finisher[] {
  const named =
    teams.length > 0
      ? teams.map((row) => ({ ...row, name: `${teamName(row.team)} team`, look: { colour: row.team - 1, pattern: 4 } }))
      : players;
  return named
    .map(({ name, look = pb.Look.create(), place, score, cupPlace, cupPoints }) => ({
      name,
      look,
      place: inCup ? cupPlace : place,
      points: inCup ? cupPoints : score,
    }))
    .sort((a, b) => a.place - b.place);
}

export function resultsHeadline(results: pb.Results): string {
  const over = cupIsOver(results);
  const contest = over
    ? "the cup"
    : results.cupGame > 0
      ? `game ${results.cupGame} of ${results.cupGames}`
      : results.knockout
        ? "the knockout"
        : "the match";
  const [first, second] = finishers(results, over);
  return first && first.place !== second?.place ? `${first.name} wins ${contest}` : `A draw in ${contest}`;
}

// What a spreadsheet takes as part of a number, a date or a time.
const DATE_WORDS = /(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m?|[etz]/g;

/** A name as a field that a spreadsheet reads as text, not as a formula, a number or a date. */
function textField(text: string): string {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  const numeric = /\p{Nd}/u.test(plain) && !/\p{L}/u.test(plain.replace(DATE_WORDS, ""));
  const guarded = numeric || /^([=+\-@#']|(true|false)$)/.test(plain) ? `'${text}` : text;
  return /[,;"\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

export function resultsCsv({ players, mode, cupGame }: pb.Results): string {
  const rows = players.map((row) => [
    row.place,
    textField(row.name),
    teamName(row.team),
    textField(mode),
    row.score,
    row.best,
    row.kills,
    CAUSES[row.cause],
    textField(row.killer),
    ...(cupGame > 0 ? [row.cupPoints, row.cupPlace] : ["", ""]),
  ]);
  const header = "place,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place";
  // Without the byte order mark, Excel does not read the file as UTF-8.
  return `\uFEFF${[header, ...rows.map((row) => row.join(","))].join("\r\n")}\r\n`;
}
