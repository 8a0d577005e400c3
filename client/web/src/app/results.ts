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
export function finishers({ teams, players, cupStandings }: pb.Results, inCup: boolean): Finisher[] {
  const rows =
    teams.length > 0
      ? teams.map(({ team, place, score, cupPlace, cupPoints }) => ({
          name: `${teamName(team)} team`,
          look: { colour: team - 1, pattern: 4 },
          place: inCup ? cupPlace : place,
          points: inCup ? cupPoints : score,
        }))
      : inCup
        ? cupStandings
        : players.map((row) => ({ ...row, points: row.score }));
  return rows
    .map(({ name, look = pb.Look.create(), place, points }) => ({ name, look, place, points }))
    .sort((a, b) => a.place - b.place);
}

/** `game` counts from 1. */
export const gameOf = ({ games }: pb.CupStanding, game: number) => games.find((each) => each.game === game);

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
export function textField(text: string): string {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  const guarded = looksNumeric(plain) || /^([=+\-@#']|(true|false)$)/.test(plain) ? `'${text}` : text;
  return /[,;"\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

const COLUMNS = "place,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place".split(",");
const GAME_COLUMNS = ["mode", "place", "score", "points"];

type Field = string | number | undefined;

// `row` is absent for someone who missed the match.
function matchFields(mode: string, { name, team }: { name: string; team: number }, row?: pb.PlayerResult): Field[] {
  const played = row && [row.score, row.best, row.kills, CAUSES[row.cause], textField(row.killer)];
  return [row?.place, textField(name), teamName(team), textField(mode), ...(played ?? Array(5))];
}

function cupRows({ mode, players, cupStandings, cupModes, cupGame }: pb.Results): Field[][] {
  const modes = cupModes.slice(0, cupGame);
  const header = modes.flatMap((_, index) => GAME_COLUMNS.map((column) => `game_${index + 1}_${column}`));
  const rows = cupStandings.map((standing) => {
    // House bots have no id.
    const last = players.find(
      ({ player, name }) => player === standing.player && (player > 0 || name === standing.name),
    );
    const games = modes.flatMap((gameMode, index) => {
      const game = gameOf(standing, index + 1);
      return [textField(gameMode), game?.place, game?.score, game?.points];
    });
    return [...matchFields(mode, standing, last), standing.points, standing.place, ...games];
  });
  return [[...COLUMNS, ...header], ...rows];
}

/** A match has a row for each player. A cup has one for each standing, with each game so far. */
export function resultsCsv(results: pb.Results): string {
  const rows =
    results.cupGame > 0
      ? cupRows(results)
      : [COLUMNS, ...results.players.map((row) => [...matchFields(results.mode, row, row), "", ""])];
  // Without the byte order mark, Excel does not read the file as UTF-8.
  return `\uFEFF${rows.map((row) => `${row.join(",")}\r\n`).join("")}`;
}
