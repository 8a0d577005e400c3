// A room for a projector: the whole board, every name, and how to join.
import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { alertOf, bannerOf, factsOf, inLobby, pointsLabel, readiness, standingsOf } from "../app/narration";
import { cupIsOver, finishers, gameOf, resultsHeadline, scoreLabel } from "../app/results";
import * as pb from "../protocol/messages";
import { Button } from "../widgets/controls";
import { useCountdown } from "../widgets/hooks";
import { LocalAddress } from "../widgets/local_address";
import { QrCode, ShortCode } from "../widgets/sharing";
import { Board } from "./board";
import { Heading, LiveTeamScores } from "./hud";
import { NameGrid } from "./name_grid";
import { Podium, TeamResults } from "./results";

const LAST_RESULTS_PLACES = 3;
// In characters. A longer line of news gets smaller letters, and may take two rows.
const LONG_LINE = 34;

function JoinCode({ app }: { app: App }) {
  // A phone that scans the code becomes a controller. Someone who types the address likely has a keyboard.
  const site = app.linkTo("");
  return (
    <div class="join-code">
      <QrCode text={app.roomLink("controller")} />
      <div>
        <p>
          Scan to play, or open <bdi>{site.replace(/^http:\/\/|\/$/g, "")}</bdi>
        </p>
        <ShortCode label="Room code" code={app.session.code} />
        <LocalAddress app={app} />
      </div>
    </div>
  );
}

function BigResults({ results }: { results: pb.Results }) {
  const { cupGame, cupStandings, players } = results;
  const over = cupIsOver(results);
  const gain = (standing: pb.CupStanding) => (over ? "" : ` (+${gameOf(standing, cupGame)?.points ?? 0})`);
  const rows =
    cupGame > 0
      ? cupStandings.map((row) => ({ ...row, value: `${row.points}${gain(row)}` }))
      : players.map((row) => ({ ...row, value: row.score }));
  return (
    <section class="stage">
      <h2>{resultsHeadline(results)}</h2>
      {over ? <Podium results={results} /> : <TeamResults results={results} />}
      <h3>{over ? "Cup points" : cupGame > 0 ? "Cup points so far (and from this game)" : scoreLabel(results)}</h3>
      <NameGrid label="Results" rows={rows} perColumn={over ? Math.max(10, Math.ceil(rows.length / 4)) : 16} />
    </section>
  );
}

/** Beside the board, while the next match is played. */
function LastResults({ results }: { results: pb.Results }) {
  const inCup = results.cupGame > 0;
  const title = !inCup ? "Last match" : cupIsOver(results) ? "Last cup" : `Cup after game ${results.cupGame}`;
  return (
    <section class="last-results" aria-label={title}>
      <h3>{title}</h3>
      {finishers(results, inCup)
        .slice(0, LAST_RESULTS_PLACES)
        .map(({ name, place, points }) => (
          <p key={name}>
            {place}. <bdi>{name}</bdi> <b class="points">{points}</b>
          </p>
        ))}
    </section>
  );
}

function BigLobby({ game }: { game: LiveGame }) {
  const { view } = game;
  const rows = [...view.room.members]
    .sort((a, b) => a.team - b.team)
    .map(({ seat, name, ready, kind }) => {
      const house = kind === pb.PlayerKind.HOUSE;
      return { name, look: view.lookOf(seat), value: house ? "bot" : ready ? "✓" : "", faint: !ready && !house };
    });
  return (
    <section class="stage">
      <h2>Waiting for everyone</h2>
      <NameGrid label="Players" rows={rows} perColumn={rows.length > 36 ? 16 : 12} />
    </section>
  );
}

export function BigScreen({ app, game }: { app: App; game: LiveGame }) {
  const { view, viewer, results } = game;
  const banner = game.trouble ?? bannerOf(view, viewer);
  useCountdown(game);
  const waiting = inLobby(view);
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
        ? readiness(view, viewer)
        : banner?.footer
      : banner
        ? [banner.headline, banner.footer].filter(Boolean).join(" · ")
        : alertOf(view, viewer)?.text;
  const line = news ?? game.feed.lastKill?.text ?? "";
  return (
    <main class={`game big ${stage ? "staged" : ""}`} style={{ "--side-columns": `${columns}` }}>
      <header class="bar">
        <Heading title={view.room.name} facts={factsOf(view)} />
        <Button label="Menu" icon="menu" look="icon" onClick={() => app.navigation.open({ kind: "menu" })} />
      </header>
      {stage || <Board game={game} />}
      <p class={`news ${news ? "" : "kill"} ${line.length > LONG_LINE ? "long" : ""}`} role="status">
        {line}
      </p>
      <aside>
        {!stage && (
          <>
            <LiveTeamScores game={game} />
            <h3>Standings, by {pointsLabel(view)}</h3>
            <NameGrid label="Standings" rows={rows} perColumn={perColumn} mostLetters={columns > 2 ? 11 : 18} />
            {results && <LastResults results={results} />}
          </>
        )}
        <JoinCode app={app} />
      </aside>
    </main>
  );
}
