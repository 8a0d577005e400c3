// The pages that list players, rooms, reports, bans, what players have stored, and the log.
import { closeRoom, command, confirmDeletion, managePlayer, watch } from "./actions";
import { type Bans, type Player, useLive } from "./api";
import { tell } from "./ask";
import { Action, List, Table } from "./table";
import { bytes, when } from "./words";

/** `root` is the address of the page for playing. */
export type ListProps = { root: string };

function useIsBanned(): (name: string) => boolean {
  const { data } = useLive<Bans>("bans");
  return (name) => data?.players.some((banned) => banned.toLowerCase() === name.toLowerCase()) ?? false;
}

function Link({ label, href }: { label: string; href: string }) {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

function statusOf({ address }: Player, banned: boolean) {
  if (banned) return <span class="problem">banned</span>;
  return address ? <span class="good">online</span> : "offline";
}

const reported = (line: string | null) => (line === null ? <i class="note">their name</i> : <q>{line}</q>);

export function PlayerList({ root }: ListProps) {
  const isBanned = useIsBanned();
  return (
    <List<Player>
      route="players"
      search="Name, room or address"
      none="Nobody has played here yet."
      query={() => ({ offline: "true" })}
      columns={{
        Name: ({ name }) => name,
        Status: (player) => statusOf(player, isBanned(player.name)),
        Room: ({ room }) => room,
        Address: ({ address }) => address,
      }}
      actions={({ room, ...player }) => (
        <>
          {room && <Action label="Watch" onClick={() => tell(watch(root, room))} />}
          <Action label="Manage" onClick={() => managePlayer(player, isBanned(player.name))} />
        </>
      )}
    />
  );
}

export function RoomList({ root }: ListProps) {
  return (
    <List<{ name: string; mode: string; activity: string; players: number; spectators: number; private: boolean }>
      route="rooms"
      search="Room's name"
      none="There are no rooms."
      columns={{
        Name: ({ name }) => name,
        Mode: ({ mode }) => mode,
        State: (room) => room.activity + (room.private ? ", private" : ""),
        Players: ({ players }) => players,
        Watching: ({ spectators }) => spectators,
      }}
      actions={({ name }) => (
        <>
          <Action label="Watch" onClick={() => tell(watch(root, name))} />
          <Action label="Close" danger onClick={() => closeRoom(name)} />
        </>
      )}
    />
  );
}

export function ReportList() {
  const isBanned = useIsBanned();
  return (
    <List<{ report: number; player: string; line: string | null; by: string | null; time: number }>
      route="reports"
      search="Name or text"
      none="There are no reports."
      columns={{
        Player: ({ player }) => player,
        For: ({ line }) => reported(line),
        By: ({ by }) => by,
        When: ({ time }) => when(time),
      }}
      actions={({ report, player }) => (
        <>
          <Action label="Manage" onClick={() => managePlayer({ name: player, address: null }, isBanned(player))} />
          <Action label="Dismiss" onClick={() => tell(command("dismiss-report", { report }, "Dismissed."))} />
        </>
      )}
    />
  );
}

export function BanList() {
  const { data } = useLive<Bans>("bans");
  if (!data) return null;
  const rows = [
    ...data.players.map((subject) => ({ kind: "player", subject })),
    ...data.addresses.map((subject) => ({ kind: "address", subject })),
  ];
  if (rows.length === 0) return <p class="empty">Nobody is banned.</p>;
  return (
    <Table
      rows={rows}
      columns={{ Banned: ({ subject }) => subject, Kind: ({ kind }) => kind }}
      actions={({ kind, subject }) => (
        <Action label="Unban" onClick={() => tell(command("unban", { [kind]: subject }, "The ban is lifted."))} />
      )}
    />
  );
}

function Delete({ what }: { what: Parameters<typeof confirmDeletion> }) {
  return <Action label="Delete" danger onClick={() => confirmDeletion(...what)} />;
}

export function ReplayList({ root }: ListProps) {
  return (
    <List<{ replay: number; room: string; player: string | null; private: boolean; time: number; bytes: number }>
      route="replays"
      search="A player's or room's whole name"
      none="There are no replays."
      columns={{
        Replay: ({ replay }) => `#${replay}`,
        Player: ({ player }) => player,
        Room: ({ room }) => room,
        Size: (row) => bytes(row.bytes),
        When: ({ time }) => when(time),
      }}
      actions={({ replay, ...row }) => (
        <>
          {!row.private && <Link label="Open" href={`${root}replay/${replay}`} />}
          <Delete what={["replay", `#${replay}`, "Scores stay.", "delete-replay", { replay }]} />
        </>
      )}
    />
  );
}

export function MapList({ root }: ListProps) {
  return (
    <List<{ map: string; name: string; player: string; time: number }>
      route="maps"
      search="Map, author or id"
      none="Nobody has shared a map."
      columns={{ Map: ({ name }) => name, Author: ({ player }) => player, When: ({ time }) => when(time) }}
      actions={({ map, name }) => (
        <>
          <Link label="Open" href={`${root}maps/${map}`} />
          <Delete what={["map", name, "Its leaderboard goes too.", "delete-map", { map }]} />
        </>
      )}
    />
  );
}

export function BotList() {
  return (
    <List<{ player: string; league: string; league_name: string; version: number; time: number }>
      route="bots"
      search="Author or league"
      none="Nobody has a bot in a league."
      columns={{
        Author: ({ player }) => player,
        League: (bot) => bot.league_name,
        Version: ({ version }) => version,
        When: ({ time }) => when(time),
      }}
      actions={({ player, league }) => (
        <Delete what={["bot", player, "Its games and rating go too.", "delete-bot", { player, league }]} />
      )}
    />
  );
}

export function LeagueList() {
  return (
    <List<{ league: string; name: string; player: string | null; bots: number }>
      route="leagues"
      search="League, owner or code"
      none="There are no leagues."
      columns={{
        League: ({ name }) => name,
        Code: ({ league }) => league,
        Owner: ({ player }) => player,
        Bots: ({ bots }) => bots,
      }}
      actions={({ league, name }) =>
        league !== "open" && (
          <Delete what={["league", name, "Its bots, games and tables go too.", "delete-league", { league }]} />
        )
      }
    />
  );
}

export function ActionLog() {
  return (
    <List<{ time: number; address: string; action: string; subject: string; outcome: string }>
      route="log"
      search="Action, name or address"
      none="Nothing has been done yet."
      columns={{
        Action: ({ action }) => action,
        Subject: ({ subject }) => subject,
        Outcome: ({ outcome }) => outcome,
        From: ({ address }) => address,
        When: ({ time }) => when(time),
      }}
    />
  );
}
