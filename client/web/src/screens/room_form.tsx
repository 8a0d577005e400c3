// The forms that make a room and that change its game.
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { settingsFor } from "../app/room_options";
import * as pb from "../protocol/messages";
import type { Refusal } from "../session/session";
import { Button, Problem, Switch, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";
import { ConfirmDiscard } from "./discard";
import { SettingsFields } from "./settings_fields";

export function MakeRoom({ app }: { app: App }) {
  const [room, setRoom] = useState(`${app.nameField}'s room`);
  const [password, setPassword] = useState("");
  // A held room opens on its lobby, where the link is.
  const [settings, setSettings] = useState({ ...settingsFor(app.profile.mode), hold: true });
  const [watch, setWatch] = useState(false);
  const { busy, problem, submit } = useAction();

  const make = async () => {
    // Joining a room that exists would ignore the form without a word.
    const answer = await app.session.query({ $case: "listRooms", value: {} });
    const names = answer.$case === "rooms" ? answer.value.rooms.map(({ name }) => name.toLowerCase()) : [];
    if (names.includes(room.trim().toLowerCase())) throw new Error("A room has that name already. Choose another.");
    const join = pb.Join.create({
      room,
      settings,
      watch,
      quick: false,
      password: new TextEncoder().encode(password),
    });
    await app.enter(join).catch((refusal: Refusal) => {
      if (refusal.code !== pb.ErrorCode.WRONG_PASSWORD) throw refusal;
      throw new Error("A private room has that name already. Choose another.");
    });
  };
  return (
    <Dialog app={app} title="Make a room">
      <form onSubmit={submit(make)}>
        <TextField label="Room name" value={room} onInput={setRoom} required />
        <SettingsFields app={app} settings={settings} onChange={setSettings}>
          <TextField
            label="Password"
            help="With one, the room is private: unlisted and unranked, with replays for its members only"
            value={password}
            onInput={setPassword}
            secret
          />
          <Switch label="Host without playing" on={watch} onChange={setWatch} />
        </SettingsFields>
        <footer>
          <Problem text={problem} />
          <Button label="Make the room" look="primary" busy={busy} />
        </footer>
      </form>
    </Dialog>
  );
}

export function ChangeGame({ app, game }: { app: App; game: LiveGame }) {
  const [settings, setSettings] = useState(() => game.settingsToEdit());
  const [asking, setAsking] = useState(false);
  const start = (event: Event) => {
    event.preventDefault();
    if (game.cupAtStake) setAsking(true);
    else app.configure(game, settings);
  };
  if (asking) {
    return (
      <ConfirmDiscard
        app={app}
        game={game}
        title="Discard the cup?"
        text="Changing the game discards everyone's cup points."
        action="Discard the cup and change the game"
        onConfirm={() => app.configure(game, settings)}
        onCancel={() => setAsking(false)}
      />
    );
  }
  return (
    <Dialog app={app} title="Change the game">
      <form onSubmit={start}>
        <SettingsFields app={app} settings={settings} onChange={setSettings} expanded={game.settingsRefused} />
        <footer>
          {game.may(pb.Action.END_MATCH) && <p class="note">This stops the match in play, with no results.</p>}
          <Button label="Start it" look="primary" />
        </footer>
      </form>
    </Dialog>
  );
}
