import { useState } from "preact/hooks";
import type { App } from "../app/app";
import * as pb from "../protocol/messages";
import { Button, Problem, Switch, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";

export function JoinByName({ app, ...initial }: { app: App; room: string; watch: boolean }) {
  const [room, setRoom] = useState(initial.room);
  const [password, setPassword] = useState("");
  const [watch, setWatch] = useState(initial.watch);
  const { busy, problem, submit } = useAction();
  const join = () => app.enter(pb.Join.create({ room, watch, password: new TextEncoder().encode(password) }));
  return (
    <Dialog app={app} title="Which room?">
      <form onSubmit={submit(join)}>
        <TextField
          label="Room"
          help="If no room has that name, this makes one."
          value={room}
          onInput={setRoom}
          required
          autofocus={initial.room === ""}
        />
        <TextField
          label="Password"
          help="Only a private room has one."
          value={password}
          onInput={setPassword}
          secret
          autofocus={initial.room !== ""}
        />
        <Switch label="Only watch" on={watch} onChange={setWatch} />
        <Problem text={problem} />
        <Button label="Join" look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}
