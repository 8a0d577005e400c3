// What can be done to one member of a room, and the host's controls over the whole of it.
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { type Member, PlayerKind } from "../protocol/messages";
import { teamName } from "../view/looks";
import { Button, Row, Select, Switch, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { teamsOf } from "./members";

/** One field and the button that sends it. */
function OneField(props: {
  label: string;
  help?: string;
  action: string;
  secret?: boolean;
  onSubmit: (text: string) => void;
}) {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit(text);
    setText("");
  };
  return (
    <form class="one-field" onSubmit={submit}>
      <TextField label={props.label} help={props.help} value={text} onInput={setText} secret={props.secret} required />
      <Button label={props.action} />
    </form>
  );
}

function HostActions({ app, game, member }: { app: App; game: LiveGame; member: Member }) {
  const { view, session } = game;
  const { name } = member;
  const house = member.kind === PlayerKind.HOUSE;
  const other = member.seat !== session.seat;
  const rename = (value: string) => {
    game.moderate({ $case: "rename", value }, name);
    app.navigation.close();
  };
  const handOver = () => {
    game.moderate({ $case: "handOver", value: true }, name);
    app.navigation.close();
  };
  const kick = (blockAddress: boolean) => {
    game.kick(member, blockAddress);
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
      {other && <Button label="Kick" look="danger" onClick={() => kick(false)} />}
      {other && !house && (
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

export function MemberMenu({ app, game, name }: { app: App; game: LiveGame; name: string }) {
  const { view, session, chat } = game;
  const member = view.room.members.find((each) => each.name === name);
  const own = member !== undefined && game.sessions.some(({ seat }) => seat === member.seat);
  const talks = view.room.chat && !own && member?.kind !== PlayerKind.HOUSE;
  const hide = () => {
    chat.toggleMuted(name);
    app.onChange();
  };
  return (
    <Dialog app={app} title={name}>
      {talks && <Switch label="Hide their chat" help="For you only" on={chat.isMuted(name)} onChange={hide} />}
      {own && game.offers("look") && (
        <Button
          label="Colour and pattern"
          icon="palette"
          onClick={() => app.navigation.open({ kind: "look", second: member.seat !== session.seat })}
        />
      )}
      {member && session.isHost ? (
        <HostActions app={app} game={game} member={member} />
      ) : (
        !own && !talks && <p class="note">Only the host can remove a player.</p>
      )}
    </Dialog>
  );
}

export function HostControls({ app, game }: { app: App; game: LiveGame }) {
  const { room } = game.view;
  const isPrivate = room.locked;
  const setPassword = (text: string) => game.moderate({ $case: "password", value: new TextEncoder().encode(text) });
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
        help={isPrivate ? "The room is private. A new one also changes its link" : "With one, the room is private"}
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
    </Dialog>
  );
}
