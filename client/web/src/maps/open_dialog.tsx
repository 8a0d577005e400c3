// What to edit: a new map, a file, a draft, one of the server's maps, or one that the player has shared.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import { MAX_MAP_BYTES } from "../app/room_options";
import type { SharedMap } from "../generated/snakepit/v1/maps";
import { Button, FileButton, Problem } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction } from "../widgets/hooks";
import { MapPreview } from "./canvas";
import { type Ask, askAboutMaps } from "./requests";
import { blankGrid, DEFAULT_NAME, workspaceOf } from "./workspace";

const MIN_GENERATED_SIDE = 7;

async function openFromServer(app: App, name: string, ask: Ask): Promise<void> {
  const { source } = await askAboutMaps(app.session, ask);
  workspaceOf(app).start(name, source.text);
  if (source.note) app.notice.show(source.note);
}

export async function openFile(app: App, file: File): Promise<void> {
  if (file.size > MAX_MAP_BYTES) throw new Error(`A map file may have up to ${MAX_MAP_BYTES >> 10} KiB.`);
  const name = [...file.name.replace(/\.\w+$/, "")].slice(0, 32).join("");
  await openFromServer(app, name, { $case: "read", value: new Uint8Array(await file.arrayBuffer()) });
}

/** Asks once more before it acts. */
function DeleteButton({ label, question, onDelete }: { label: string; question: string; onDelete: () => void }) {
  const [asking, setAsking] = useState(false);
  if (asking) return <Button label={question} look="danger" onClick={onDelete} />;
  return <Button label={label} icon="bin" look="icon" onClick={() => setAsking(true)} />;
}

function DraftList({ app }: { app: App }) {
  const workspace = workspaceOf(app);
  const [drafts, setDrafts] = useState(() => workspace.drafts.all());
  const remove = (id: string) => {
    workspace.drafts.remove(id);
    setDrafts(workspace.drafts.all());
  };
  if (drafts.length === 0) return null;
  return (
    <>
      <h3>Your drafts</h3>
      <ul class="records map-list">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <button
              type="button"
              onClick={() => {
                workspace.open(workspace.drafts.find(draft.id) ?? draft);
                app.navigation.close();
              }}
            >
              <MapPreview text={draft.text} />
              <span>
                <bdi>{draft.name.trim() || DEFAULT_NAME}</bdi>
                <small>{new Date(draft.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</small>
              </span>
            </button>
            {draft.id === workspace.draft.id ? (
              <span class="tag">Open now</span>
            ) : (
              <DeleteButton label={`Delete ${draft.name}`} question="Delete it" onDelete={() => remove(draft.id)} />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

function SharedList({ app }: { app: App }) {
  const { session, notice } = app;
  const [shared, setShared] = useState<SharedMap[]>([]);
  const ask = (request: Ask) =>
    askAboutMaps(session, request).then(
      (answer) => setShared(answer.shared),
      (error: Error) => notice.show(error.message),
    );
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list is that of the session's player.
  useEffect(() => void ask({ $case: "listOwn", value: true }), [session]);
  if (shared.length === 0) return null;
  return (
    <>
      <h3>Shared by you</h3>
      <ul class="records map-list">
        {shared.map(({ id, name }) => (
          <li key={id}>
            <button type="button" onClick={() => app.navigation.replace({ kind: "section", path: `maps/${id}` })}>
              <span>
                <bdi>{name}</bdi>
                <small>maps/{id}</small>
              </span>
            </button>
            <DeleteButton
              label={`Stop sharing ${name}`}
              question="Delete link and scores"
              onDelete={() => ask({ $case: "unshare", value: id })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}

export function OpenDialog({ app }: { app: App }) {
  const workspace = workspaceOf(app);
  const { problem, run } = useAction();
  const open = (action: () => Promise<void> | void) =>
    run(async () => {
      await action();
      app.navigation.close();
    });
  const { grid } = workspace.drawing;
  const size = { width: Math.max(grid.width, MIN_GENERATED_SIDE), height: Math.max(grid.height, MIN_GENERATED_SIDE) };
  return (
    <Dialog app={app} title="Open a map">
      <nav class="map-sources" aria-label="New map">
        <Button
          label="Empty map"
          icon="plus"
          onClick={() => open(() => workspace.start(DEFAULT_NAME, blankGrid().toText()))}
        />
        <Button
          label="Generate one"
          icon="restart"
          onClick={() => open(() => openFromServer(app, "Arena", { $case: "generate", value: size }))}
        />
        <FileButton
          label="Open a file: text, CSV, .gnl or .nsnake"
          onFile={(file) => open(() => openFile(app, file))}
        />
      </nav>
      <Problem text={problem} />
      <h3>This server's maps</h3>
      <div class="map-names">
        {app.session.welcome?.maps.map((name) => (
          <Button
            key={name}
            label={name}
            onClick={() => open(() => openFromServer(app, name, { $case: "named", value: name }))}
          />
        ))}
      </div>
      <DraftList app={app} />
      <SharedList app={app} />
    </Dialog>
  );
}
