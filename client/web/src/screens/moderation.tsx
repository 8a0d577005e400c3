// What can be done to one member of a room, and the host's controls over the whole of it.
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { Action, type Fields, type Kick, type Member, PlayerKind } from "../protocol/messages";
import { teamName } from "../view/looks";
import { Button, Row, Select, Switch, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { teamsOf, watchersOf } from "./members";

/** One field and the button that sends it. Text that is refused comes back. */
function OneField(props: {
  label: string;
  help?: string;
  action: string;
  secret?: boolean;
  onSubmit: (text: string, onRefused: () => void) => void;
}) {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit(text, () => setText(text));
    setText("");
  };
  return (
    <form class="one-field" onSubmit={submit}>
      <TextField label={props.label} help={props.help} value={text} onInput={setText} secret={props.secret} required />
      <Button label={props.action} />
    </form>
  );
}

function KickButtons({ app, whom, mayBlock }: { app: App; whom: Fields<typeof Kick>; mayBlock: boolean }) {
  const kick = (blockAddress: boolean) => {
    app.session.send({ $case: "kick", value: { ...whom, blockAddress } });
    app.navigation.close();
  };
  return (
    <>
      <Button label="Kick" look="danger" onClick={() => kick(false)} />
      {mayBlock && (
        <>
          <Button label="Kick and block address" look="danger" onClick={() => kick(true)} />
          <p class="note">
            Blocking also keeps out new names from their address, which a class may share. Host controls can let them
            back in.
          </p>
        </>
      )}
    </>
  );
}

function HostActions({ app, game, member }: { app: App; game: LiveGame; member: Member }) {
  const { view, session } = game;
  const { name, seat, player } = member;
  const house = member.kind === PlayerKind.HOUSE;
  // A new name must not dodge a kick. House bots and the host's own go by seat.
  const byPlayer = !house && player !== session.identity.player;
  const other = member.seat !== session.seat;
  const rename = (value: string, onRefused: () => void) => game.moderate({ $case: "rename", value }, name, onRefused);
  const handOver = () => {
    game.moderate({ $case: "handOver", value: true }, name);
    app.navigation.close();
  };
  return (
    <>
      {other && !house && view.room.chat && (
        <Switch
          label="Mute for everyone"
          on={member.muted}
          onChange={(value) => game.moderate({ $case: "mute", value }, name)}
        />
      )}
      {view.settings.teams > 0 && (
        <Row label="Team">
          <Select
            value={member.team}
            choices={teamsOf(view).map((team) => [team, teamName(team)])}
            onChange={(value) => game.moderate({ $case: "team", value }, name)}
          />
        </Row>
      )}
      {!house && <OneField label="New name" help="In this room only" action="Rename" onSubmit={rename} />}
      {other && member.kind === PlayerKind.PERSON && <Button label="Make host" onClick={handOver} />}
      {other && <KickButtons app={app} whom={byPlayer ? { player } : { seat, name }} mayBlock={!house} />}
    </>
  );
}

/** Their name, or one of their last lines. */
function ReportButtons({ app, game, player }: { app: App; game: LiveGame; player: bigint }) {
  const lines = game.chat.linesOf(player).slice(-3);
  const report = (line?: string, mac?: Uint8Array) => {
    app.session.send({ $case: "report", value: { player, line, mac } });
    app.navigation.close();
  };
  return (
    <>
      <h3>Tell the server's operator</h3>
      <Button label="Report their name" onClick={() => report()} />
      {lines.map(({ id, text, mac }) => (
        <Button key={id} label={`Report "${text}"`} onClick={() => report(text, mac)} />
      ))}
    </>
  );
}

export function WatcherMenu({ app, game, player }: { app: App; game: LiveGame; player: bigint }) {
  const watcher = watchersOf(game).find((each) => each.player === player);
  return (
    <Dialog app={app} title={watcher?.name ?? "They have left"}>
      {watcher && <KickButtons app={app} whom={{ player }} mayBlock={player > 0} />}
    </Dialog>
  );
}

export function MemberMenu({ app, game, seat, player }: { app: App; game: LiveGame; seat: number; player: bigint }) {
  const { view, session, chat } = game;
  const member = view.member(seat);
  if (member?.player !== player) return <Dialog app={app} title="They have left" />;
  const own = game.sessions.some((each) => each.seat === seat);
  const talks = view.room.chat && !own && member.kind !== PlayerKind.HOUSE;
  const hide = () => {
    chat.toggleMuted(player);
    app.onChange();
  };
  return (
    <Dialog app={app} title={member.name}>
      {talks && <Switch label="Hide their chat" help="For you only" on={chat.isMuted(player)} onChange={hide} />}
      {own && game.offers("look") && (
        <Button
          label="Colour and pattern"
          icon="palette"
          onClick={() => app.navigation.open({ kind: "look", second: member.seat !== session.seat })}
        />
      )}
      {game.may(Action.MODERATE) ? (
        <HostActions app={app} game={game} member={member} />
      ) : (
        !own && !talks && <p class="note">Only the host can remove a player.</p>
      )}
      {!own && player > 0 && <ReportButtons app={app} game={game} player={player} />}
    </Dialog>
  );
}

export function HostControls({ app, game }: { app: App; game: LiveGame }) {
  const { room } = game.view;
  const isPrivate = room.locked;
  const setPassword = (text: string, onRefused?: () => void) =>
    game.moderate({ $case: "password", value: new TextEncoder().encode(text) }, "", onRefused);
  return (
    <Dialog app={app} title="Host controls">
      <Switch
        label="Lock the room"
        help="Only those who are here now get a seat"
        on={room.entryLocked}
        onChange={(value) => game.moderate({ $case: "lock", value })}
      />
      <Switch label="Chat and emotes" on={room.chat} onChange={(value) => game.moderate({ $case: "chat", value })} />
      <OneField
        label="New password"
        help={
          isPrivate ? "The room is private. A new one also changes its link and code" : "With one, the room is private"
        }
        action="Set"
        secret
        onSubmit={setPassword}
      />
      {isPrivate && <Button label="Remove the password" onClick={() => setPassword("")} />}
      <Button label="Mute, rename, move or kick someone" icon="person" onClick={() => app.command("players")} />
      {room.kicked.length > 0 && <h3>Kicked</h3>}
      {room.kicked.map((value) => (
        <Button key={value} label={`Let ${value} back in`} onClick={() => game.moderate({ $case: "unkick", value })} />
      ))}
      {game.may(Action.CLOSE) && (
        <Button label="Close the room..." look="danger" onClick={() => app.navigation.open({ kind: "close" })} />
      )}
    </Dialog>
  );
}
