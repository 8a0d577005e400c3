// The screens before there is anything to show, and after the session has ended.
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { ErrorCode } from "../protocol/messages";
import { Button, Problem, TextField } from "../widgets/controls";
import { Mascot } from "../widgets/pictures";

export function Loading({ app }: { app: App }) {
  const { route } = app.navigation;
  const { link, problem } = app.session;
  const doing = route.kind === "room" ? `Joining ${route.room}...` : "Fetching the replay...";
  return (
    <main class="centred">
      <Mascot still />
      <p role="status">{link === "online" ? doing : "Connecting..."}</p>
      {route.kind === "replay" && <progress value={app.downloaded} aria-label="Downloaded" />}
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
  const locked = problem?.code === ErrorCode.WRONG_PASSWORD;
  const retry = (event: Event) => {
    event.preventDefault();
    if (locked) app.profile.serverPassword = password;
    app.restart();
  };
  return (
    <main class="centred">
      <Mascot still />
      <h1>{locked ? "This server takes a password" : "Disconnected"}</h1>
      <form onSubmit={retry}>
        {locked && <TextField label="Password" value={password} onInput={setPassword} secret required autofocus />}
        <Problem text={locked && app.profile.serverPassword === "" ? "" : (problem?.message ?? "")} />
        <Button label={locked ? "Go on" : "Try again"} look="primary" />
      </form>
    </main>
  );
}
