// The editor's dialogs for resizing, sharing and help.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { App } from "../app/app";
import { Button, Problem, Row, Switch, TextField } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";
import { SharedLink } from "../widgets/sharing";
import { MapPreview } from "./canvas";
import { MAX_SIDE, MIN_SIDE } from "./grid";
import { askAboutMaps, bytesOf } from "./requests";
import { workspaceOf } from "./workspace";

const isSide = (side: number) => Number.isInteger(side) && side >= MIN_SIDE && side <= MAX_SIDE;

function SideField({ label, text, onInput }: { label: string; text: string; onInput: (text: string) => void }) {
  return (
    <Row label={label} help={`${MIN_SIDE} to ${MAX_SIDE} cells`}>
      <input
        type="number"
        inputMode="numeric"
        min={MIN_SIDE}
        max={MAX_SIDE}
        required
        value={text}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </Row>
  );
}

export function SizeDialog({ app }: { app: App }) {
  const { drawing, camera, tool } = workspaceOf(app);
  const { grid } = drawing;
  const [width, setWidth] = useState(`${grid.width}`);
  const [height, setHeight] = useState(`${grid.height}`);
  const [centred, setCentred] = useState(tool.mirror !== "off");
  const resized = useMemo(
    () => (isSide(+width) && isSide(+height) ? grid.resized(+width, +height, centred) : grid),
    [grid, width, height, centred],
  );
  const resize = (event: Event) => {
    event.preventDefault();
    drawing.replace(resized);
    camera.fit();
    app.navigation.close();
  };
  return (
    <Dialog app={app} title="Size of the map">
      <form class="map-size" onSubmit={resize}>
        <MapPreview text={resized.toText()} />
        <SideField label="Width" text={width} onInput={setWidth} />
        <SideField label="Height" text={height} onInput={setHeight} />
        <Switch label="Keep it centred" help="Otherwise the top left stays put" on={centred} onChange={setCentred} />
        <Button label="Resize" look="primary" />
      </form>
    </Dialog>
  );
}

export function MapLink({ app, id }: { app: App; id: string }) {
  return (
    <>
      <p class="note">
        Whoever scans this or opens the link can play the map, or change a copy.
        {app.session.welcome?.stores === false && " This server keeps nothing, so the link works only until it stops."}
      </p>
      <SharedLink app={app} label="Link" link={app.linkTo(`maps/${id}`)} />
    </>
  );
}

export function ShareDialog({ app }: { app: App }) {
  const workspace = workspaceOf(app);
  const { draft } = workspace;
  const { busy, problem, submit } = useAction();
  const { session } = app;
  const { shared } = draft;
  // A link that was made earlier may have been deleted since.
  const [confirmed, setConfirmed] = useState("");
  useEffect(() => {
    if (!shared || shared === confirmed) return;
    askAboutMaps(session, { $case: "open", value: shared }).then(
      () => setConfirmed(shared),
      () => workspace.draft.shared === shared && workspace.update({ shared: undefined }),
    );
  }, [session, workspace, shared, confirmed]);
  const share = async () => {
    await app.applyTypedName();
    const answer = await askAboutMaps(app.session, {
      $case: "share",
      value: { name: workspace.name, text: bytesOf(draft.text) },
    });
    const id = answer.shared[0]?.id ?? "";
    setConfirmed(id);
    if (workspace.draft.text === draft.text) workspace.update({ shared: id });
  };
  return (
    <Dialog app={app} title="Share this map">
      {shared && shared !== confirmed && <p class="note">Asking the server...</p>}
      {shared === confirmed && (
        <>
          <MapLink app={app} id={shared} />
          <Button
            label="See its page and top ten"
            icon="trophy"
            onClick={() => app.navigation.replace({ kind: "section", path: `maps/${shared}` })}
          />
        </>
      )}
      {!shared && (
        <form onSubmit={submit(share)}>
          <TextField label="Name of the map" value={draft.name} onInput={(name) => workspace.rename(name)} />
          {session.identity.name === "" && (
            <TextField
              label="Your name"
              value={app.nameField}
              onInput={(name) => {
                app.typedName = name;
                app.onChange();
              }}
            />
          )}
          <p class="note">The link is to the map as it is now, and has a top ten of its own.</p>
          <Problem text={problem} />
          <Button label="Get the link" look="primary" busy={busy} />
        </form>
      )}
    </Dialog>
  );
}

const KEYS = [
  ["Arrows", "move the cursor; with Ctrl, by ten"],
  ["Space", "draw, or set each end of a shape"],
  ["Shift", "with the arrows, drag"],
  ["Delete", "erase, as the right button does"],
  ["1 to 6", "choose what to draw"],
  ["P L R B F", "pen, line, rectangle, block, fill"],
  ["M", "next kind of mirror"],
  ["Ctrl Z, Ctrl Y", "undo, redo"],
  ["+ - 0", "zoom, as the wheel does"],
  ["H", "drag the view, as the middle button does"],
];

export function HelpDialog({ app }: { app: App }) {
  return (
    <Dialog app={app} title="Making a map">
      <ul class="map-help">
        <li>A gap in the border leads to the opposite edge.</li>
        <li>Starts are optional. Without any, snakes start wherever there is room.</li>
        <li>A red ring marks what must be fixed. Yellow ground is out of reach, which does no harm.</li>
        <li>Your drafts stay in this browser, under Open.</li>
        <li class="for-touch">Two fingers move and zoom the map.</li>
      </ul>
      <dl class="map-keys for-keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
