// Changing the player's name, and bringing the player to another device.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import { codeIn, codePathOf, identityIn } from "../app/links";
import type { Code } from "../protocol/messages";
import type { Identity } from "../session/session";
import { Button, Problem, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";
import { SharedLink, ShortCode } from "../widgets/sharing";

export function ChangeName({ app }: { app: App }) {
  const [name, setName] = useState(app.nameField);
  const { busy, problem, submit } = useAction();
  const change = async () => {
    await app.rename(name);
    app.navigation.closeAll();
  };
  return (
    <Dialog app={app} title="What is your name?">
      <form onSubmit={submit(change)}>
        <TextField
          label="Name"
          help="You keep your seat, scores, cup points and rooms."
          value={name}
          onInput={setName}
          required
          autofocus
        />
        <Problem text={problem} />
        <Button label="Use this name" look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}

/** What becomes of the player that this browser has now. */
function Replaced({ app }: { app: App }) {
  const { name } = app.session.identity;
  if (name === "") return null;
  return (
    <p class="note">
      This replaces <bdi>{name}</bdi> here. To get that name back, type it on the title screen.
    </p>
  );
}

function NewCode({ app }: { app: App }) {
  const [code, setCode] = useState<Code>();
  const { busy, problem, run } = useAction();
  useEffect(() => {
    const expiry = code && setTimeout(() => setCode(undefined), 1000 * code.seconds);
    return () => clearTimeout(expiry);
  }, [code]);
  return (
    <>
      <p>
        A code lets one other device play as <bdi class="points">{app.session.identity.name}</bdi>, so keep it to
        yourself.
      </p>
      <Problem text={problem} />
      {code ? (
        <SharedLink app={app} label="Link for your other device" link={app.linkTo(codePathOf(code.text))}>
          <ShortCode label="One-time code" code={code.text} />
          <small>
            Scan it, or type it under Settings there. It works once, within {Math.round(code.seconds / 60)} minutes.
          </small>
        </SharedLink>
      ) : (
        <Button
          label="Get a code"
          icon="eye"
          busy={busy}
          onClick={() => run(async () => setCode(await app.account.newCode()))}
        />
      )}
    </>
  );
}

/** `code` is that of a link that was opened. */
export function CarryName({ app, code = "" }: { app: App; code?: string }) {
  const [typed, setTyped] = useState(code);
  const { busy, problem, submit } = useAction();
  const redeem = async () => {
    const saved = identityIn(typed);
    await app.changePlayer((account) => (saved ? account.adopt(saved) : account.redeem(codeIn(typed) ?? typed)));
    app.navigation.closeAll();
    app.notice.show(`You are ${app.session.identity.name} on this device now.`);
  };
  return (
    <Dialog app={app} title={code ? "Your name on this device" : "Your name on another device"}>
      {app.session.identity.name && !code && <NewCode app={app} />}
      <form onSubmit={submit(redeem)}>
        <TextField
          label="Code from another device"
          help="Or from whoever runs this server."
          value={typed}
          onInput={setTyped}
          required
        />
        {typed && <Replaced app={app} />}
        <Problem text={problem} />
        <Button label="Use this code" look={code ? "primary" : "plain"} busy={busy} />
      </form>
    </Dialog>
  );
}

export function AdoptName({ app, offered }: { app: App; offered: Identity }) {
  const { busy, problem, run } = useAction();
  const adopt = async () => {
    await app.changePlayer((account) => account.adopt(offered));
    app.offered = undefined;
    app.navigation.closeAll();
  };
  return (
    <Dialog app={app} title={`Play as ${offered.name}?`}>
      <p>This browser will use that name, with its scores.</p>
      <Replaced app={app} />
      <Problem text={problem} />
      <Button label="Use this name" look="primary" busy={busy} onClick={() => run(adopt)} />
      <Button label="Cancel" look="quiet" onClick={() => app.navigation.close()} />
    </Dialog>
  );
}
