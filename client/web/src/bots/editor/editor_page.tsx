// The editor's page: the guide, the code and the game, side by side.
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { App } from "../../app/app";
import { saveFile } from "../../app/device";
import { Button, FileButton } from "../../widgets/controls";
import { editorAddressOf, editorPath } from "../addresses";
import { Frame } from "../frame";
import { useLeague, useQuery } from "../hooks";
import { OPEN_LEAGUE } from "../protocol";
import { problemText } from "../words";
import { Guide } from "./guide";
import type { Parts } from "./parts";
import { RunPanel } from "./run_panel";
import { readScriptFile } from "./script_file";
import { SubmitTools } from "./submit_tools";
import { Workbench } from "./workbench";

const CONTROL = /Mac|iPad|iPhone/.test(navigator.userAgent) ? "⌘" : "Ctrl";

let workbench: Workbench | undefined;

function workbenchOf(app: App): Workbench {
  workbench ??= new Workbench(app);
  return workbench;
}

function Code({ bench, league, saveVersion }: Parts & { saveVersion: () => void }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(bench.editor.element), [bench]);
  const open = (file: File) => bench.attempt("open", async () => bench.replaceDraft(await readScriptFile(file)));
  const [first] = bench.marks;
  return (
    <section class="code-panel card" aria-label="Code">
      <header>
        <h1 class="unseen">Bot editor</h1>
        <FileButton label="Open a file" onFile={open} />
        <Button label="Save a file" look="quiet" onClick={() => saveFile("my bot", "lua", bench.editor.text)} />
        <Button label="Save a version" look="quiet" busy={bench.isBusy("save")} onClick={saveVersion} />
        <Button
          label="Play against it"
          look="quiet"
          busy={bench.isBusy("play")}
          onClick={() => bench.playAgainstDraft(league.value)}
        />
      </header>
      <div ref={holder} class="code" />
      <div class="first-mark" role="alert">
        {first && (
          <button
            type="button"
            class={`${first.kind} ${first.line > 0 ? "at-line" : ""}`}
            onClick={() => bench.editor.goToLine(Math.max(1, first.line))}
          >
            {problemText(first)}
          </button>
        )}
      </div>
      <p class="code-keys for-keys">
        <span>
          <kbd>{CONTROL} Enter</kbd> run
        </span>
        <span>
          <kbd>{CONTROL} S</kbd> save a version
        </span>
        <span>
          <kbd>Esc</kbd> <kbd>Tab</kbd> leave the code
        </span>
      </p>
    </section>
  );
}

/** Takes the league and the opponent that a link names, and then drops them from the address. */
function useAddress(app: App, bench: Workbench, path: string): void {
  useLayoutEffect(() => {
    const { league, against } = editorAddressOf(path);
    if (league) bench.league = league;
    if (against) bench.opponents = [{ $case: "player", value: against }];
    app.navigation.rename({ kind: "section", path: editorPath() });
    app.onChange();
  }, [app, bench, path]);
}

export function EditorPage({ app, path }: { app: App; path: string }) {
  app.account.ensureName();
  const bench = workbenchOf(app);
  const { session } = app;
  bench.followPlayer();
  useAddress(app, bench, path);
  const list = useQuery(session, { $case: "getLeagues", value: {} }, "leagues");
  const league = useLeague(session, bench.league);
  if (league.value?.settings) bench.followSeats(league.value.settings.seats);

  const newest = list.value?.versions[0]?.number;
  useEffect(() => {
    if (newest && bench.drafts.draft === undefined) bench.attempt("open", () => bench.resumeFrom(newest));
  }, [bench, newest]);

  useEffect(() => {
    if (!league.missing || bench.league === OPEN_LEAGUE) return;
    app.notice.show(`${league.problem} Your bot now goes to the open league.`);
    bench.league = OPEN_LEAGUE;
  });

  const saveVersion = () =>
    bench.attempt("save", async () => {
      app.notice.show(`Saved as version ${await bench.saveVersion()}.`);
      list.refresh();
    });

  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || app.navigation.page) return;
      if (event.key === "Enter" && event.shiftKey) bench.runSeries();
      else if (event.key === "Enter") bench.run();
      else if (event.key.toLowerCase() === "s") saveVersion();
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  });

  const parts = { app, bench, list, league };
  return (
    <Frame app={app} section="editor" tools={<SubmitTools {...parts} />}>
      <Guide {...parts} />
      <Code {...parts} saveVersion={saveVersion} />
      <RunPanel {...parts} />
    </Frame>
  );
}
