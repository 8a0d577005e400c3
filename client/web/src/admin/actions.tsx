// What the operator can do, each with the question that comes first.
import { pathOf } from "../app/links";
import { get, type Overview, type Player, type Players, post } from "./api";
import { ask, tell } from "./ask";
import { plural, span } from "./words";

export const command = async (verb: string, body: object, done: string) =>
  (await post(verb, body)).changed ? done : "There was nothing to do.";

/** The address of the page for playing. */
export const gameRoot = ({ url, port, tls }: Overview["game"]) =>
  url || `${tls ? "https" : "http"}://${location.hostname}:${port}/`;

export async function watch(root: string, room: string): Promise<string> {
  // A browser opens a tab only straight after a click.
  const tab = open();
  if (!tab) return "The browser would not open a tab.";
  tab.opener = null;
  try {
    const { key } = await get<{ key: string }>("watch", { room });
    tab.location.href = root + pathOf({ kind: "room", room, key, role: "watch" });
    return "";
  } catch (error) {
    tab.close();
    throw error;
  }
}

export function confirmDeletion(kind: string, subject: string, text: string, verb: string, body: object): void {
  ask({
    title: `Delete the ${kind}`,
    subject,
    text: `${text} This cannot be undone.`,
    verb: "Delete",
    danger: true,
    run: () => command(verb, body, `The ${kind} is deleted.`),
  });
}

export function closeRoom(room: string): void {
  ask({
    title: "Close the room",
    subject: room,
    text: "Everyone is put out, and its game and cup are lost. This cannot be undone.",
    verb: "Close room",
    danger: true,
    run: () => command("close-room", { room }, "The room is closed."),
  });
}

export function announceRestart(): void {
  ask({
    title: "Announce a restart",
    text: "Every client is told. The restart itself is up to you.",
    field: { label: "Minutes from now", value: "2", type: "number" },
    verb: "Announce",
    run: (minutes) => {
      const seconds = Math.round(Number(minutes) * 60);
      if (!(seconds >= 1 && seconds <= 3600)) return Promise.reject(new Error("Choose 1 to 60 minutes."));
      return command("announce-restart", { seconds }, `Everyone has been told of a restart in ${span(seconds)}.`);
    },
  });
}

async function banAddress(address: string, player: string): Promise<string> {
  const { players, silent_nodes } = await get<Players>("players", { address });
  const others = [...new Set(players.map(({ name }) => name))].filter((name) => name !== player);
  ask({
    title: "Ban the address",
    subject: address,
    text: (
      <>
        <p class={others.length > 0 ? "warning" : undefined}>
          {others.length > 0
            ? `This also puts out ${plural(others.length, "other player")} online there:`
            : "Nobody else is online there now."}
        </p>
        <ul class="names">
          {others.map((name) => (
            <li key={name}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
        {silent_nodes.length > 0 && <p class="warning">Some nodes did not answer, so there may be more.</p>}
        <p>Behind a school's router, a proxy or Docker Desktop, everyone has the same address, and all are kept out.</p>
      </>
    ),
    verb: others.length > 0 ? `Ban all ${others.length + 1}` : "Ban address",
    danger: true,
    run: () => command("ban", { address }, "The address is banned."),
  });
  return "";
}

async function giveCode(player: string): Promise<string> {
  const { code, seconds } = await post<{ code: string; seconds: number }>("recovery-code", { player });
  ask({
    title: "Recovery code for",
    subject: player,
    text: (
      <>
        <p class="code">{code}</p>
        <p>It signs a new device in as them, once, within {span(seconds)}.</p>
      </>
    ),
  });
  return "";
}

function rename(player: string): void {
  ask({
    title: "Rename",
    subject: player,
    text: "They keep everything. The old name is taken out of rooms and replays, and anyone can take it again.",
    field: { label: "New name", value: "" },
    verb: "Rename",
    run: (name) => command("rename", { player, name }, "The player is renamed."),
  });
}

function ban(player: string): void {
  ask({
    title: "Ban",
    subject: player,
    text: "They are put out and lose their saved games. Their scores are hidden until you lift the ban.",
    verb: "Ban",
    danger: true,
    run: () => command("ban", { player }, "The player is banned."),
  });
}

function erase(player: string): void {
  ask({
    title: "Erase",
    subject: player,
    text: "Their name, scores, replays, rooms, maps, bots and leagues are deleted, and the name is taken out of others' replays. This cannot be undone. To keep the name from coming back, ban it first.",
    verb: "Erase",
    danger: true,
    run: () => command("erase", { player }, "The player is erased."),
  });
}

/** All that can be done to one player. */
export function managePlayer({ name, address }: Pick<Player, "name" | "address">, banned: boolean): void {
  const choice = (label: string, note: string, onClick: () => void, danger = false) => (
    <button type="button" class={danger ? "danger" : undefined} aria-label={label} onClick={onClick}>
      {label} <small>{note}</small>
    </button>
  );
  const player = name;
  const now = (verb: string, done: string) => () =>
    ask({ title: verb, subject: name, verb, run: () => command(verb.toLowerCase(), { player }, done) });
  ask({
    title: "",
    subject: name,
    text: (
      <div class="choices">
        {choice("Kick", "They can come back", now("Kick", "The player is kicked."))}
        {choice("Rename", "And hide the old name", () => rename(name))}
        {choice("Recovery code", "For a lost device", () => tell(giveCode(name)))}
        {banned
          ? choice("Unban", "Lets the name back in", now("Unban", "The ban is lifted."))
          : choice("Ban", "Keeps the name out", () => ban(name), true)}
        {address && choice("Ban address", address, () => tell(banAddress(address, name)), true)}
        {choice("Erase", "With all that is theirs", () => erase(name), true)}
      </div>
    ),
  });
}
