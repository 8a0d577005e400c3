import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { asCode, isSpectator, looksLikeCode, type Role } from "../app/links";
import * as pb from "../protocol/messages";
import type { Refusal } from "../session/session";
import { Button, Problem, Switch, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";

export function JoinByName({ app, ...initial }: { app: App; room: string; role: Role }) {
  const [room, setRoom] = useState(initial.room);
  const [password, setPassword] = useState("");
  const [watch, setWatch] = useState(isSpectator(initial.role));
  const { busy, problem, submit } = useAction();
  // The name that the server last said no room has.
  const [missing, setMissing] = useState<string>();
  const making = missing === room && !watch;
  const join = async () => {
    const request = pb.Join.create({
      room,
      code: making ? "" : asCode(room),
      watch,
      password: new TextEncoder().encode(password),
      existingOnly: !making,
    });
    await app.enter(request, initial.role).catch((refusal: Refusal) => {
      const notFound = refusal.code === pb.ErrorCode.NO_SUCH_ROOM || refusal.code === pb.ErrorCode.WRONG_CODE;
      if (notFound && looksLikeCode(room)) throw new Error("No room has that code. Check it, or ask the host.");
      if (watch || !notFound) throw refusal;
      setMissing(room);
    });
  };
  return (
    <Dialog app={app} title="Which room?">
      <form onSubmit={submit(join)}>
        <TextField
          label="Room"
          help="Its code, such as K7MQ-4XPA, or its name."
          value={room}
          onInput={setRoom}
          required
          autofocus={initial.room === ""}
        />
        <TextField
          label="Password"
          help="Only for a private room, and not needed with its code."
          value={password}
          onInput={setPassword}
          secret
          autofocus={initial.room !== ""}
        />
        <Switch label="Only watch" on={watch} onChange={setWatch} />
        <Problem text={problem || (making ? `There is no room called ${room}. Check the name, or make it.` : "")} />
        <Button label={making ? "Make this room" : "Join"} look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}
