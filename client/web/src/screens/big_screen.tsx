// A room for a projector: the whole board, every name, and how to join.
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { alertOf, bannerOf, factsOf, pointsLabel, standingsOf } from "../app/narration";
import { cupIsOver, resultsHeadline, scoreLabel } from "../app/results";
import * as pb from "../protocol/messages";
import { Button } from "../widgets/controls";
import { useCountdown } from "../widgets/hooks";
import { Swatch } from "../widgets/pictures";
import { QrCode } from "../widgets/sharing";
import { Board } from "./board";
import { Heading, LiveTeamScores } from "./hud";
import { readiness } from "./members";
import { byPlace, Podium, TeamResults } from "./results";

interface Row {
  seat: number;
  name: string;
  look: pb.Look;
  place?: number;
  value: string | number;
  faint?: boolean;
}

interface GridProps {
  label: string;
  rows: Row[];
  perColumn: number;
  /** A longer name is cut, so that it does not make all the others small. */
  mostLetters?: number;
}

/** Fills its space with as many columns as the rows need, in the largest letters that fit. */
function NameGrid({ label, rows, perColumn, mostLetters = 15 }: GridProps) {
  const columns = Math.max(1, Math.ceil(rows.length / perColumn));
  const letters = Math.max(...rows.map(({ name, value }) => Math.min(name.length, mostLetters) + `${value}`.length), 1);
  return (
    <ol
      class="name-grid"
      aria-label={label}
      style={{
        "--columns": `${columns}`,
        "--letters": `${letters}`,
        "--rows": `${Math.max(6, Math.ceil(rows.length / columns))}`,
      }}
    >
      {rows.map(({ seat, name, look, place, value, faint }) => (
        <li key={seat} class={faint ? "out" : undefined}>
          {place && <span class="place">{place}</span>}
          <Swatch look={look} large />
          <bdi>{name}</bdi>
          <b>{value}</b>
        </li>
      ))}
    </ol>
  );
}

function JoinCode({ app }: { app: App }) {
  // A phone that scans the code becomes a controller. Someone who types the link likely has a keyboard.
  return (
    <div class="join-code">
      <QrCode text={app.roomLink("controller")} />
      <p>
        Scan to play, or open <b>{app.roomLink("player").replace(/^http:\/\//, "")}</b>
      </p>
    </div>
  );
}

function BigResults({ results }: { results: pb.Results }) {
  const inCup = results.cupGame > 0;
  const over = cupIsOver(results);
  const rows = byPlace(results).map((row) => ({
    ...row,
    look: row.look ?? pb.Look.create(),
    value: over ? row.cupPoints : inCup ? `${row.score} (${row.cupPoints})` : row.score,
  }));
  return (
    <section class="stage">
      <h2>{resultsHeadline(results)}</h2>
      {over ? <Podium results={results} /> : <TeamResults results={results} />}
      <h3>{over ? "Cup points" : `${scoreLabel(results)}${inCup ? " (cup points so far)" : ""}`}</h3>
      <NameGrid label="Results" rows={rows} perColumn={over ? Math.max(10, Math.ceil(rows.length / 4)) : 16} />
    </section>
  );
}

function BigLobby({ game }: { game: LiveGame }) {
  const { view } = game;
  const rows = [...view.room.members]
    .sort((a, b) => a.team - b.team)
    .map(({ seat, name, ready, kind }) => {
      const house = kind === pb.PlayerKind.HOUSE;
      return { seat, name, look: view.lookOf(seat), value: house ? "bot" : ready ? "✓" : "", faint: !ready && !house };
    });
  return (
    <section class="stage">
      <h2>Waiting for everyone</h2>
      <NameGrid label="Players" rows={rows} perColumn={rows.length > 36 ? 16 : 12} />
    </section>
  );
}

export function BigScreen({ app, game }: { app: App; game: LiveGame }) {
  const { view, viewer, results, session } = game;
  const banner = game.trouble ?? bannerOf(view, viewer);
  useCountdown(game);
  const waiting = view.room.activity === pb.Activity.WAITING;
  const stage = results && game.resultsOpen ? <BigResults results={results} /> : waiting && <BigLobby game={game} />;
  const rows = standingsOf(view).map((row) => ({
    ...row,
    look: view.lookOf(row.seat),
    value: row.points,
    faint: !row.playing,
  }));
  const columns = rows.length > 44 ? 3 : rows.length > 14 ? 2 : 1;
  const perColumn = Math.ceil(rows.length / columns) || 1;
  const trouble = banner?.kind === "trouble";
  const news =
    stage && !trouble
      ? waiting
        ? readiness(view)
        : banner?.footer
      : banner
        ? [banner.headline, banner.footer].filter(Boolean).join(" · ")
        : alertOf(view, viewer)?.text;
  return (
    <main class={`game big ${stage ? "staged" : ""}`} style={{ "--side-columns": `${columns}` }}>
      <header class="bar">
        <Heading title={view.room.name} facts={factsOf(view)} />
        {session.isHost && waiting && <Button label="Start now" shortcut="G" onClick={() => app.command("start")} />}
        <Button label="Menu" icon="menu" look="icon" onClick={() => app.navigation.open({ kind: "menu" })} />
      </header>
      {stage || <Board game={game} />}
      <p class={news ? "news" : "news kill"} role="status">
        {news ?? game.feed.lastKill?.text}
      </p>
      <aside>
        {!stage && (
          <>
            <LiveTeamScores game={game} />
            <h3>Standings, by {pointsLabel(view)}</h3>
            <NameGrid label="Standings" rows={rows} perColumn={perColumn} mostLetters={columns > 2 ? 9 : 15} />
          </>
        )}
        <JoinCode app={app} />
      </aside>
    </main>
  );
}
