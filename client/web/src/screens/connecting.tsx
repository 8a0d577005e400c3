// The screens before there is anything to show, and after the session has ended.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import { isSpectator } from "../app/links";
import { ErrorCode } from "../protocol/messages";
import { Button, Problem, TextField } from "../widgets/controls";
import { Mascot } from "../widgets/pictures";

function MissingRoom({ app, room, mayMake }: { app: App; room: string; mayMake: boolean }) {
  useEffect(() => document.querySelector<HTMLElement>(".primary")?.focus(), []);
  return (
    <main class="centred">
      <Mascot still />
      <h1>
        There is no room called <bdi>{room}</bdi> yet
      </h1>
      <p class="note">It opens here as soon as someone makes it.</p>
      {mayMake && <Button label="Make it and play" look="primary" onClick={() => app.router.makeMissingRoom()} />}
      <Button label="Cancel" look="quiet" onClick={() => app.navigation.back()} />
    </main>
  );
}

/** `message` is the server's. */
export function SeatInUse({ app, message }: { app: App; message: string }) {
  useEffect(() => document.querySelector<HTMLElement>(".primary")?.focus(), []);
  return (
    <main class="centred">
      <Mascot still />
      <h1>You are playing elsewhere</h1>
      <p class="note">{message}</p>
      <Button label="Play here instead" look="primary" onClick={() => app.router.joinAgain("takeOver")} />
      <Button label="Only watch" icon="eye" onClick={() => app.router.joinAgain("watch")} />
      <Button label="Cancel" look="quiet" onClick={() => app.leave()} />
    </main>
  );
}

export function Loading({ app }: { app: App }) {
  const { route } = app.navigation;
  const { state } = app.router;
  if (route.kind === "room" && state.kind === "roomMissing")
    return <MissingRoom app={app} room={route.room} mayMake={!isSpectator(route.role)} />;
  const { link, problem } = app.session;
  const doing = route.kind === "room" ? `Joining ${route.room}...` : "Fetching the replay...";
  return (
    <main class="centred">
      <Mascot still />
      <p role="status">{link === "online" ? doing : "Connecting..."}</p>
      {state.kind === "downloading" && <progress value={state.fraction} aria-label="Downloaded" />}
      <Problem text={problem?.message ?? ""} />
      <div class="late">
        <Button label="Cancel" look="quiet" onClick={() => app.navigation.back()} />
      </div>
    </main>
  );
}

export function Ended({ app }: { app: App }) {
  const [password, setPassword] = useState("");
  const { problem } = app.session;
  const needsPassword = problem?.code === ErrorCode.WRONG_PASSWORD;
  const retry = (event: Event) => {
    event.preventDefault();
    if (needsPassword) app.profile.serverPassword = password;
    app.restart();
  };
  return (
    <main class="centred">
      <Mascot still />
      <h1>{needsPassword ? "This server takes a password" : "Disconnected"}</h1>
      <form onSubmit={retry}>
        {needsPassword && (
          <TextField label="Password" value={password} onInput={setPassword} secret required autofocus />
        )}
        <Problem text={needsPassword && app.profile.serverPassword === "" ? "" : (problem?.message ?? "")} />
        <Button label={needsPassword ? "Go on" : "Try again"} look="primary" />
      </form>
    </main>
  );
}
