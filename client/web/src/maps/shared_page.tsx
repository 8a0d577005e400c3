// The page that a shared map's link opens: the map, ways to play or change it, and its top ten.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import type { SharedMap } from "../generated/snakepit/v1/maps";
import { Button, Problem } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction, useAnswer } from "../widgets/hooks";
import { Mascot } from "../widgets/pictures";
import { MapPreview } from "./canvas";
import { MapLink } from "./dialogs";
import { playMap } from "./play";
import { askAboutMaps } from "./requests";
import { workspaceOf } from "./workspace";

/** A score that was made just before this page opened may still be on its way to the store. */
const TOP_TEN_PERIOD_MS = 3000;

function TopTen({ app, id, bots }: { app: App; id: string; bots: boolean }) {
  const request = { mode: `map:${id}`, bots, limit: 10 };
  const { answer, problem } = useAnswer(app.session, { $case: "getLeaderboard", value: request }, TOP_TEN_PERIOD_MS);
  const board = answer?.$case === "leaderboard" ? answer.value : undefined;
  const { standings = [], own } = board ?? {};
  if (bots && standings.length === 0) return null;
  const rows = own && own.rank > standings.length ? [...standings, own] : standings;
  const empty = app.session.welcome?.stores === false ? "This server keeps no scores." : "No scores yet. Be the first.";
  return (
    <section class="map-top-ten">
      <h2>{bots ? "Top ten bots" : "Top ten"}</h2>
      {rows.length === 0 && <p class="note">{problem ?? (board ? empty : "Asking the server...")}</p>}
      <ol>
        {rows.map(({ rank, name, best, replay }) => (
          <li key={rank} aria-current={rank === own?.rank}>
            <span class="place">{rank}</span>
            <bdi>{name}</bdi>
            <span class="points">{best}</span>
            {replay > 0 && (
              <Button
                label={`Replay of ${name}`}
                icon="film"
                look="icon"
                onClick={() => app.navigation.push({ kind: "replay", id: replay })}
              />
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Found({ app, map: { id, name, author }, text }: { app: App; map: SharedMap; text: string }) {
  const { navigation } = app;
  const { busy, problem, run } = useAction();
  const play = (company: "alone" | "friends") => () => run(() => playMap(app, name, { map: `map:${id}` }, company));
  const change = () => {
    workspaceOf(app).start(name, text, id);
    navigation.push({ kind: "section", path: "maps" });
  };
  return (
    <main class="shared-map">
      <header>
        <Button label="Title screen" icon="back" look="icon" onClick={() => navigation.push({ kind: "home" })} />
        <div>
          <h1>
            <bdi>{name}</bdi>
          </h1>
          <p class="note">
            A Snakepit map
            {author && (
              <>
                {" "}
                by <bdi>{author}</bdi>
              </>
            )}
          </p>
        </div>
        <Button label="Share" icon="share" onClick={() => navigation.open({ kind: "section", name: "share" })} />
      </header>
      <MapPreview text={text} label="The map" />
      <aside class="card">
        <Button label="Play it" icon="play" look="primary" busy={busy} onClick={play("alone")} />
        <nav aria-label="More">
          <Button label="With friends" icon="invite" busy={busy} onClick={play("friends")} />
          <Button label="Edit a copy" icon="copy" onClick={change} />
        </nav>
        <Problem text={problem} />
        <TopTen app={app} id={id} bots={false} />
        <TopTen app={app} id={id} bots />
      </aside>
      {navigation.page?.kind === "section" && (
        <Dialog app={app} title="Share this map">
          <MapLink app={app} id={id} />
        </Dialog>
      )}
    </main>
  );
}

export function SharedMapPage({ app, id }: { app: App; id: string }) {
  const { session, navigation } = app;
  const [state, setState] = useState<{ map?: SharedMap; text: string }>();
  useEffect(() => {
    askAboutMaps(session, { $case: "open", value: id }).then(
      ({ shared, source }) => setState({ map: shared[0], text: source.text }),
      (error: Error) => setState({ text: error.message }),
    );
  }, [session, id]);
  if (state?.map) return <Found app={app} map={state.map} text={state.text} />;
  return (
    <main class="centred">
      <Mascot still />
      {state && <h1>This link opens no map</h1>}
      <p role="status">{state?.text ?? "Fetching the map..."}</p>
      {state && (
        <Button
          label="Make a map of your own"
          look="primary"
          onClick={() => navigation.push({ kind: "section", path: "maps" })}
        />
      )}
      <Button label="Title screen" look="quiet" onClick={() => navigation.push({ kind: "home" })} />
    </main>
  );
}
