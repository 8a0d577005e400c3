// The addresses of the editor and the league pages, relative to the page's root.
import { OPEN_LEAGUE } from "./protocol";

/** With neither `bot`, `game` nor `screen`, it is the league's table. Without a league, it is the list of leagues. */
export interface LeagueAddress {
  league: string;
  bot?: bigint;
  game?: bigint;
  screen?: boolean;
}

const urlOf = (path: string) => new URL(path, "http://root/");
const numberIn = (text: string | null) =>
  /^\d{1,20}$/.test(text ?? "") ? BigInt.asUintN(64, BigInt(text ?? 0)) : undefined;

function withQuery(path: string, fields: Record<string, string | bigint | undefined>): string {
  const present = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return present.length > 0 ? `${path}?${new URLSearchParams(present)}` : path;
}

export function leaguePath({ league, bot, game, screen }: LeagueAddress): string {
  const path = league ? `leagues/${encodeURIComponent(league)}` : "leagues";
  return screen ? `${path}?screen` : withQuery(path, { bot, game });
}

export function leagueAddressOf(path: string): LeagueAddress {
  const { pathname, searchParams } = urlOf(path);
  // Unlike decodeURIComponent(), this takes any text.
  const league = new URLSearchParams(`name=${pathname.slice("/leagues/".length)}`).get("name") ?? "";
  const [bot, game] = ["bot", "game"].map((name) => numberIn(searchParams.get(name)));
  return { league, bot, game, screen: searchParams.has("screen") };
}

/** `against` is the author of a bot in that league, to choose as the opponent. */
export const editorPath = (league = "", against?: bigint) => withQuery("bots", { league, against });

export function editorAddressOf(path: string): { league?: string; against?: bigint } {
  const { searchParams } = urlOf(path);
  return { league: searchParams.get("league") ?? undefined, against: numberIn(searchParams.get("against")) };
}

/** The league that a person means by a code or a link that they typed or pasted. */
export function leagueIn(typed: string): string {
  const text = typed.trim();
  const start = text.lastIndexOf("leagues/");
  const league = start < 0 ? text : leagueAddressOf(text.slice(start)).league;
  return league.toLowerCase() === OPEN_LEAGUE ? OPEN_LEAGUE : league;
}
