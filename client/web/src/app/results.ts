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
export const scoreLabel = ({ knockout, rounds }: pb.Results) => (knockout ? "Stages" : rounds ? "Wins" : "Score");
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

const DATE_WORDS =
  "january february march april may june july august september october november december am pm e".split(" ");

/** A digit, and no words but those of dates, times and exponents, as in common/base/csv.cpp. */
function looksNumeric(lower: string): boolean {
  const isDateWord = (word: string) =>
    DATE_WORDS.some((known) => (word.length >= 3 ? known.startsWith(word) : known === word));
  return /\d/.test(lower) && (lower.match(/[a-z]+/g) ?? []).every(isDateWord);
}

/** A name as a field that a spreadsheet reads as text, not as a formula, a number or a date. */
function textField(text: string): string {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  const guarded = looksNumeric(plain) || /^([=+\-@#']|(true|false)$)/.test(plain) ? `'${text}` : text;
  return /[,;"\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** By place in the match or, once a cup is over, in the cup. */
export function rankedPlayers(results: pb.Results): pb.PlayerResult[] {
  if (!cupIsOver(results)) return results.players;
  return [...results.players].sort(
    (a, b) => a.cupPlace - b.cupPlace || a.place - b.place || b.score - a.score || a.team - b.team,
  );
}

export function resultsCsv(results: pb.Results): string {
  const { mode, cupGame } = results;
  const rows = rankedPlayers(results).map((row) => [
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
