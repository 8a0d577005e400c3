// The title screen.
import { useEffect, useRef } from "preact/hooks";
import type { App } from "../app/app";
import { isSuggested } from "../app/names";
import type { Page } from "../app/navigation";
import { modeChoices, settingsFor } from "../app/room_options";
import * as pb from "../protocol/messages";
import { Button, Problem, Switch, TextField } from "../widgets/controls";
import { useAction, useAnswer } from "../widgets/hooks";
import type { IconName } from "../widgets/icon";
import { ModePicker } from "../widgets/mode_picker";
import { Mascot } from "../widgets/pictures";
import { HomeTiles } from "./home_tiles";
import { RoomList, roomTitle } from "./room_list";

const ROOM_LIST_PERIOD_MS = 2000;

export function Home({ app }: { app: App }) {
  const { session, profile, navigation } = app;
  const { busy, problem, run, submit, clear } = useAction();
  const { answer } = useAnswer(session, { $case: "listRooms", value: {} }, ROOM_LIST_PERIOD_MS);
  const rooms = answer?.$case === "rooms" ? answer.value.rooms : undefined;
  const kept = rooms?.find((room) => room.yours && !room.owned && !room.daily);
  const owned = rooms?.filter((room) => room.owned) ?? [];
  const { name: known } = session.identity;
  const renames = known !== "" && !isSuggested(known) && app.nameField.trim().toLowerCase() !== known.toLowerCase();
  const settings = settingsFor(profile.mode);
  const form = useRef<HTMLFormElement>(null);

  // With a keyboard at hand, typing replaces the name and Enter plays. On a phone, the focus would open one.
  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) form.current?.querySelector("input")?.focus();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a menu may mend what the problem was about.
  useEffect(clear, [navigation.page?.kind]);

  const join = ({ name, locked, yours }: pb.RoomSummary, watch: boolean) => {
    if (locked && !yours) navigation.open({ kind: "join", room: name, role: watch ? "watch" : "player" });
    else run(() => app.enter(pb.Join.create({ room: name, watch, existingOnly: true })));
  };
  // Only someone who is in a room can close it, or save its results first.
  const close = ({ name }: pb.RoomSummary) =>
    run(async () => {
      await app.enter(pb.Join.create({ room: name, watch: true, existingOnly: true }));
      if (app.live) navigation.open({ kind: "close" });
    });
  const link = (label: string, icon: IconName, page: Page) => (
    <Button label={label} icon={icon} onClick={() => navigation.open(page)} />
  );
  return (
    <main class="home">
      <header>
        <h1>Snakepit</h1>
        <Mascot still={navigation.page !== undefined} />
      </header>
      <form ref={form} class="card start" onSubmit={submit(() => app.enter(pb.Join.create({ settings })))}>
        <TextField
          label="Your name"
          value={app.nameField}
          onInput={(name) => {
            app.typedName = name;
            app.onChange();
          }}
        />
        {renames && (
          <Switch
            label={`I am not ${known}`}
            help={
              app.someoneElse
                ? `${known} keeps their name, scores and rooms`
                : `Otherwise ${known} is renamed, and keeps all scores and rooms`
            }
            on={app.someoneElse}
            onChange={(on) => {
              app.someoneElse = on;
              app.onChange();
            }}
          />
        )}
        <Problem text={problem} />
        {kept && (
          <Button
            label={`Back to ${roomTitle(kept) === kept.name ? kept.name : "your game"}`}
            look="primary"
            onClick={() => join(kept, false)}
          />
        )}
        <div class="button-row">
          <Button label="Play" icon="play" look={kept ? "plain" : "primary"} busy={busy} />
          <Button
            label="Play alone"
            onClick={() => run(() => app.enter(pb.Join.create({ settings: { ...settings, seats: 1 } })))}
          />
        </div>
        <ModePicker
          choices={modeChoices(session.welcome)}
          chosen={profile.mode}
          onChoose={({ name }) => {
            profile.mode = name;
            app.onChange();
          }}
        />
      </form>
      <div class="others">
        <HomeTiles app={app} onDaily={() => run(() => app.runDaily())} />
        <nav aria-label="With friends">
          {link("Make a room", "plus", { kind: "make" })}
          {link("Join a room", "enter", { kind: "join", room: "", role: "player" })}
        </nav>
        <nav class="small-links" aria-label="Menu">
          {link("Leaderboards", "trophy", { kind: "leaderboard", mode: settings.mode, bots: false })}
          {link("Replays", "film", { kind: "replays", room: "", own: false })}
          {link("How to play", "help", { kind: "help" })}
          {link("Settings", "sliders", { kind: "settings" })}
        </nav>
        {owned.length > 0 && <RoomList title="Your rooms" rooms={owned} onJoin={join} onClose={close} />}
        {(owned.length === 0 || owned.length !== rooms?.length) && (
          <RoomList title="Rooms" rooms={rooms?.filter((room) => !room.owned)} onJoin={join} />
        )}
      </div>
      {session.link !== "online" && (
        <p class="offline late" role="status">
          {session.problem?.message ?? "Connecting to the server..."}
        </p>
      )}
    </main>
  );
}
