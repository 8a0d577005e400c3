// The map editor's screen.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import { saveFile } from "../app/device";
import type { Cell } from "../view/board";
import { Button } from "../widgets/controls";
import { useAction } from "../widgets/hooks";
import { HelpDialog, ShareDialog, SizeDialog } from "./dialogs";
import { OpenDialog, openFile } from "./open_dialog";
import { playMap } from "./play";
import { bytesOf, useCheck } from "./requests";
import { asSentence, Status } from "./status";
import { Surface } from "./surface";
import { pressShortcut, ToolButton, Toolbar, ViewButtons } from "./toolbar";
import { workspaceOf } from "./workspace";

const MAX_NAME_LENGTH = 32;

export function Editor({ app }: { app: App }) {
  const { navigation, session } = app;
  const workspace = workspaceOf(app);
  const { grid } = workspace.drawing;
  const checked = useCheck(session, grid);
  const problems = checked.review?.problems ?? [];
  const [shown, setShown] = useState<{ index: number; cell: Cell }>();
  const { busy, run } = useAction();
  const tell = (error: Error) => app.notice.show(error.message);

  useEffect(() => {
    addEventListener("keydown", pressShortcut, { capture: true });
    return () => removeEventListener("keydown", pressShortcut, { capture: true });
  }, []);

  const showProblem = (index: number) => {
    const problem = problems[index % problems.length];
    if (problem) setShown({ index, cell: { x: problem.x, y: problem.y } });
  };
  const ifPlayable = (action: () => void) => () => {
    const [problem] = problems;
    if (!problem || !checked.current) return action();
    showProblem(0);
    app.notice.show(`Fix the marked cells first. ${asSentence(problem.cause)}`);
  };
  const play = (company: "alone" | "friends") =>
    ifPlayable(() => {
      const { name, draft } = workspace;
      run(() => playMap(app, name, { map: name, mapText: bytesOf(draft.text) }, company).catch(tell));
    });
  const openDialog = (name: string) => () => navigation.open({ kind: "section", name });
  const dialog = navigation.page?.kind === "section" ? navigation.page.name : "";
  return (
    <main
      class="map-editor"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        const file = event.dataTransfer?.files[0];
        if (!file) return;
        event.preventDefault();
        openFile(app, file).catch(tell);
      }}
    >
      <header>
        <h1 class="unseen">Map editor</h1>
        <Button label="Title screen" icon="back" look="icon" onClick={() => navigation.push({ kind: "home" })} />
        <input
          type="text"
          aria-label="Name of the map"
          value={workspace.draft.name}
          maxLength={MAX_NAME_LENGTH}
          onInput={(event) => workspace.rename(event.currentTarget.value)}
        />
        <ToolButton label="Open" shortcut="O" glyph="open" onClick={openDialog("open")} />
        <ToolButton
          label={`${grid.width}×${grid.height}`}
          title="Resize"
          shortcut="S"
          glyph="size"
          onClick={openDialog("size")}
        />
        <ToolButton
          label="Save"
          title="Save as a file"
          shortcut="Control+S"
          glyph="save"
          onClick={() => saveFile(workspace.name, "txt", workspace.draft.text)}
        />
        <ToolButton label="Help" shortcut="?" glyph="help" onClick={openDialog("help")} />
      </header>
      <Toolbar workspace={workspace} />
      <ViewButtons workspace={workspace} onChange={() => app.onChange()} />
      <Surface workspace={workspace} review={checked.review} target={shown?.cell} />
      <Status
        workspace={workspace}
        checked={checked}
        online={session.link === "online"}
        problemIndex={shown?.index ?? 0}
        onShowProblem={() => showProblem(shown ? shown.index + 1 : 0)}
      />
      <footer>
        <Button label="Share" icon="share" onClick={ifPlayable(openDialog("share"))} />
        <Button label="With friends" icon="invite" busy={busy} onClick={play("friends")} />
        <Button label="Play it" icon="play" look="primary" busy={busy} onClick={play("alone")} />
      </footer>
      {dialog === "open" && <OpenDialog app={app} />}
      {dialog === "size" && <SizeDialog app={app} />}
      {dialog === "share" && <ShareDialog app={app} />}
      {dialog === "help" && <HelpDialog app={app} />}
    </main>
  );
}
