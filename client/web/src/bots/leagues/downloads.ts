// A league as files: its table, and its scripts.
import { zipSync } from "fflate";
import { textField } from "../../app/results";
import type { BotStanding, FinalTable, League } from "../protocol";

const COLUMNS = "rank,name,rating,margin,games,wins,draws,losses,failures,version,built_in";

export function standingsCsv(standings: BotStanding[]): string {
  const rows = standings.map(({ rank, name, rating, margin, tally, version, builtIn }) => {
    const { games = 0, wins = 0, draws = 0, failures = 0 } = tally ?? {};
    const rated = (value: number) => (games > 0 ? value : "");
    const record = [games, wins, draws, games - wins - draws, failures];
    return [
      rated(rank),
      textField(name),
      rated(rating),
      rated(margin),
      ...record,
      builtIn ? "" : version,
      builtIn ? "yes" : "no",
    ];
  });
  // Without the byte order mark, Excel does not read the file as UTF-8.
  return `\uFEFF${[COLUMNS, ...rows].map((row) => `${row}\r\n`).join("")}`;
}

/** A name that every system takes for a plain, visible file, and no shell for an option. */
function fileNameOf(name: string): string {
  const plain = name
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N} _'()-]/gu, "_")
    .trim();
  return /^(-|$|(con|prn|aux|nul|com.|lpt.)$|__macosx$)/i.test(plain) ? `_${plain}` : plain;
}

/** Without spaces, so that it needs no quotes in a command. */
const folderNameOf = (league: string) => fileNameOf(league).replace(/[ '()]+/g, "-");

/** One folder with a file for each author, which `snakepit-bot match` takes. */
export function scriptsZip(league: string, scripts: { name: string; source: Uint8Array }[]): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const taken = new Set<string>();
  for (const { name, source } of scripts) {
    let unique = fileNameOf(name);
    for (let number = 2; taken.has(unique.toLowerCase()); number++) unique = `${fileNameOf(name)}-${number}`;
    taken.add(unique.toLowerCase());
    files[`${folderNameOf(league)}/${unique}.lua`] = source;
  }
  return zipSync(files);
}

/** For the folder of scriptsZip(), with the built-in bots that filled seats. */
export function matchCommand({ name, settings }: League, { standings, seed, games }: FinalTable): string {
  const entries = [`${folderNameOf(name)}/`, ...standings.flatMap((bot) => (bot.builtIn ? bot.name : []))];
  const flags = Object.entries({ mode: settings?.mode, map: settings?.map, seats: settings?.seats, seed, games });
  return [
    "snakepit-bot match",
    ...entries,
    ...flags.flatMap(([flag, value]) => (value ? `--${flag} ${value}` : [])),
  ].join(" ");
}
