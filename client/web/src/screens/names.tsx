// Changing the player's name, and carrying it between devices.
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { codeOf, identityIn, namePathOf } from "../app/links";
import type { Identity } from "../session/session";
import { Button, Problem, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";
import { CopyField, SharedLink } from "../widgets/sharing";

export function ChangeName({ app }: { app: App }) {
  const [name, setName] = useState(app.nameField);
  const { busy, problem, submit } = useAction();
  const change = async () => {
    await app.signIn({ ...app.session.identity, name });
    app.navigation.closeAll();
  };
  const help = `You rejoin this room with a new snake${app.session.isHost ? ", and are no longer its host" : ""}.`;
  return (
    <Dialog app={app} title="What is your name?">
      <form onSubmit={submit(change)}>
        <TextField label="Name" help={help} value={name} onInput={setName} required autofocus />
        <Problem text={problem} />
        <Button label="Use this name" look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}

export function CarryName({ app }: { app: App }) {
  const { identity } = app.session;
  const [shown, setShown] = useState(false);
  const [code, setCode] = useState("");
  const { problem, submit } = useAction();
  const offer = async () => {
    app.offered = identityIn(code);
    if (!app.offered) throw new Error("That is not a name's code. Copy all of it from the other device.");
    app.navigation.open({ kind: "adopt" });
  };
  return (
    <Dialog app={app} title="Your name on another device">
      {identity.name && (
        <>
          <p>
            Whoever has this link or code can play as <bdi class="points">{identity.name}</bdi>, so keep it to yourself.
          </p>
          {shown ? (
            <>
              <SharedLink label="Link to your name" link={app.linkTo(namePathOf(identity))} />
              <CopyField label="Code of your name" text={codeOf(identity)} />
            </>
          ) : (
            <Button label="Show the link and code" icon="eye" onClick={() => setShown(true)} />
          )}
        </>
      )}
      <form onSubmit={submit(offer)}>
        <TextField label="Code from another device" value={code} onInput={setCode} required />
        <Problem text={problem} />
        <Button label="Use this code" />
      </form>
    </Dialog>
  );
}

export function AdoptName({ app, offered }: { app: App; offered: Identity }) {
  const current = app.profile.identity;
  const { busy, problem, run } = useAction();
  const adopt = async () => {
    await app.signIn(offered);
    app.offered = undefined;
    app.navigation.closeAll();
  };
  return (
    <Dialog app={app} title={`Play as ${offered.name}?`}>
      {current.name && current.secret !== offered.secret ? (
        <>
          <p>
            This replaces <bdi class="points">{current.name}</bdi> in this browser. To get that name back later, keep
            its code:
          </p>
          <CopyField label="Code of your present name" text={codeOf(current)} />
        </>
      ) : (
        <p>This browser will use that name, with its scores.</p>
      )}
      <Problem text={problem} />
      <Button label="Use this name" look="primary" busy={busy} onClick={() => run(adopt)} />
      <Button label="Cancel" look="quiet" onClick={() => app.navigation.close()} />
    </Dialog>
  );
}
