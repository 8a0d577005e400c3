// The routes of /v1/admin, and the session that they are asked in. docs/hosting.md describes them.
import { useEffect, useState } from "preact/hooks";

export interface Sample {
  time: number;
  players: number;
  rooms: number;
  lateness_ms: number;
  refusals: number;
}

export interface NodeStatus {
  id: string;
  answering: true;
  version: string;
  uptime_seconds: number;
  healthy: boolean;
  ready: boolean;
  store_failing: boolean;
  players: number;
  spectators: number;
  rooms: number;
  connections: number;
  room_memory_bytes: number;
  limits: Record<
    "connections" | "rooms" | "room_memory_bytes" | "connections_per_address" | "new_names_per_hour",
    number
  >;
  refusals: Record<string, number>;
  history: Sample[];
}

export interface Store {
  bytes: number;
  players: number;
  kinds: { kind: string; count: number; bytes: number }[];
  replay_limit_bytes: number;
  replay_days: number;
  disk_free_bytes: number | null;
  disk_bytes: number | null;
}

export interface Overview {
  nodes: (NodeStatus | { id: string; answering: false })[];
  game: { url: string; port: number; tls: boolean };
  store: Store | null;
  reports: number;
  names_being_hidden: number;
}

export interface Player {
  name: string;
  room: string | null;
  address: string | null;
}

export interface Players {
  players: Player[];
  online: number;
  silent_nodes: string[];
}

export interface Bans {
  players: string[];
  addresses: string[];
}

const SESSION_KEY = "snakepit-admin";
const POLL_MS = 3000;

/** Has the events "session", when that starts or ends, and "change", after each action. */
export const events = new EventTarget();

export const hasSession = () => localStorage.getItem(SESSION_KEY) !== null;

function setSession(token?: string): void {
  if (token === undefined) localStorage.removeItem(SESSION_KEY);
  else localStorage.setItem(SESSION_KEY, token);
  events.dispatchEvent(new Event("session"));
}

async function call<Answer>(route: string, body?: object, secret?: string): Promise<Answer> {
  const token = secret ?? localStorage.getItem(SESSION_KEY) ?? "";
  // A header takes bytes, one to a character.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  const response = await fetch(`v1/admin/${route}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${bytes}` },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (secret === undefined && [401, 403].includes(response.status) && token === localStorage.getItem(SESSION_KEY))
    setSession();
  const answer = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const get = <Answer>(route: string, query: Record<string, string> = {}) =>
  call<Answer>(`${route}?${new URLSearchParams(query).toString().replace(/\+/g, "%20")}`.replace(/\?$/, ""));

export const post = <Answer = { changed: boolean }>(verb: string, body: object) =>
  call<Answer>(verb, body).finally(() => events.dispatchEvent(new Event("change")));

/** `secret` is the admin token or a link's code. */
export const signIn = async (secret: string) =>
  setSession((await call<{ token: string }>("sign-in", {}, secret)).token);

export const signOut = () => call("sign-out", {}).finally(() => setSession());

/** Asks again every few seconds while the page is in sight, and after each action. */
export function useLive<Answer>(route: string, query: Record<string, string> = {}): { data?: Answer; error?: string } {
  const [state, setState] = useState<{ data?: Answer; error?: string }>({});
  const asked = JSON.stringify(query);
  useEffect(() => {
    const query: Record<string, string> = JSON.parse(asked);
    let timer: ReturnType<typeof setTimeout>;
    let latest = 0;
    const ask = async () => {
      clearTimeout(timer);
      if (document.hidden) return;
      const mine = ++latest;
      const result = await get<Answer>(route, query).then(
        (data) => ({ data, error: undefined }),
        (error: Error) => ({ error: error.message }),
      );
      if (mine !== latest) return;
      setState((before) => ({ ...before, ...result }));
      timer = setTimeout(ask, POLL_MS);
    };
    // Typing a search asks once, at its end.
    timer = setTimeout(ask, query.q ? 200 : 0);
    events.addEventListener("change", ask);
    document.addEventListener("visibilitychange", ask);
    return () => {
      latest = -1;
      clearTimeout(timer);
      events.removeEventListener("change", ask);
      document.removeEventListener("visibilitychange", ask);
    };
  }, [route, asked]);
  return state;
}
