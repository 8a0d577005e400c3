// The addresses of rooms and replays, and the links that carry a player. All are relative to the page's root.
import type { Identity } from "../session/session";

/** A projector's view is a spectator's, and a controller is a player's view with no board. */
export type Role = "player" | "watch" | "screen" | "controller";
const ROLES_IN_QUERY = ["screen", "watch", "controller"] as const;

export type Route =
  | { kind: "home" }
  | { kind: "room"; room: string; key: string; role: Role }
  /** Without an id, it is a file that the player opened. */
  | { kind: "replay"; id?: bigint }
  /** A page of a section that loads on demand. `path` is all of the address after the root, as in "leagues/open?screen". */
  | { kind: "section"; path: string };

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function routeOf(url: URL, root: URL): Route {
  const path = url.pathname.slice(root.pathname.length);
  const room = decoded(/^r\/(.+)/.exec(path)?.[1] ?? "").trim();
  const id = /^replay\/(\d{1,19})$/.exec(path)?.[1];
  const key = decoded(/[#&]key=([^&]*)/.exec(url.hash)?.[1] ?? "");
  const role = ROLES_IN_QUERY.find((name) => url.searchParams.has(name)) ?? "player";
  if (room) return { kind: "room", room, key, role };
  if (id) return { kind: "replay", id: BigInt(id) };
  if (/^(bots|daily|leagues|maps)(\/|$)/.test(path)) return { kind: "section", path: path + url.search + url.hash };
  return { kind: url.hash === "#file" ? "replay" : "home" };
}

export function pathOf(route: Route): string {
  if (route.kind === "home") return "";
  if (route.kind === "section") return route.path;
  if (route.kind === "replay") return route.id === undefined ? "#file" : `replay/${route.id}`;
  // "." and "..", and a name that ends in a slash, could be taken for folders. The server trims the space.
  const room = encodeURIComponent(route.room.replace(/^\.\.?$|\/$/, "$& "));
  return `r/${room}${route.role === "player" ? "" : `?${route.role}`}${route.key && `#key=${encodeURIComponent(route.key)}`}`;
}

export const DAILY_PAGE: Route = { kind: "section", path: "daily" };

/** Whether the server named the room, for a run of the daily course that others cannot watch. */
export const isDailyRoom = (room: string) => /^daily-[\da-f]{12}$/.test(room);

/** Whether a person chose the name. The server names the rooms of quick matches and of daily runs. */
export const isChosenName = (room: string, mode: string) =>
  !isDailyRoom(room) && !(room.startsWith(`${mode}-`) && /^\d+$/.test(room.slice(mode.length + 1)));

export const isSpectator = (role: Role) => role === "watch" || role === "screen";

/** Equal for two routes if going from one to the other needs no new Join. */
export function targetOf(route: Route): string {
  return pathOf(
    route.kind === "room" ? { ...route, key: "", role: route.role === "controller" ? "player" : route.role } : route,
  );
}

/** As in common/base/short_code.cpp. */
const SHORT_CODE = /^[2-9A-HJKMNP-TV-Z]{8}$/i;

/** The text, if it could be a room's code, or else nothing. Some rooms' names could be one too. */
export const asCode = (text: string) => (SHORT_CODE.test(text.normalize("NFKC").replace(/[\s-]/g, "")) ? text : "");

/** Whether the text is written as codes are shown, even if it is mistyped. */
export const looksLikeCode = (text: string) =>
  /^[A-Z\d]{4}-[A-Z\d]{4}$/.test(text.trim()) || (asCode(text) !== "" && /[\d-]/.test(text));

/** The code is in the fragment, which a browser does not send. */
export const codePathOf = (code: string) => `#code=${code}`;
export const codeIn = (link: string) => /#code=([\w-]+)/.exec(link)?.[1];

/** For stored data: reads the link (#name=SECRET:NAME) or code (SECRET:NAME) that earlier releases had people save. */
export function identityIn(text: string): Identity | undefined {
  const inLink = /#name=(\S*)/.exec(text)?.[1];
  const [, secret, name] = /^([!-9;-~]{16,64})\s*:\s*(.+)$/.exec((inLink ? decoded(inLink) : text).trim()) ?? [];
  if (!secret || !name) return undefined;
  // The secrets that clients make are lower-case hexadecimal, which a phone's keyboard may capitalise.
  return { secret: /^[0-9a-f]{48}$/i.test(secret) ? secret.toLowerCase() : secret, name };
}
