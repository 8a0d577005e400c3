import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { Button, Problem, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";

export function AddSecondPlayer({ app }: { app: App }) {
  const [name, setName] = useState(app.profile.secondName);
  const { busy, problem, submit } = useAction();
  const add = async () => {
    if (name.trim() === "") throw new Error("Type a name first.");
    app.profile.secondName = name.trim();
    await app.addSecondPlayer();
    app.navigation.closeAll();
  };
  return (
    <Dialog app={app} title="Add a second player">
      <p>
        You steer with <kbd>W A S D</kbd>, and they with the <kbd>Arrows</kbd> or a gamepad. With two gamepads, you have
        one each.
      </p>
      <form onSubmit={submit(add)}>
        <TextField
          label="Their name"
          help="They play as a guest, so the name stays free for their own device."
          value={name}
          onInput={setName}
          required
          autofocus
        />
        <Problem text={problem} />
        <Button label="Add them" look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}
