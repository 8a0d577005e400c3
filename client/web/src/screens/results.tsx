// How a match ended. It stays until it is dismissed.
import type { LiveGame } from "../app/live_game";
import { cupIsOver, finishers, lastDeath, ordinal, rankedPlayers, resultsHeadline, scoreLabel } from "../app/results";
import * as pb from "../protocol/messages";
import { teamName } from "../view/looks";
import { Button } from "../widgets/controls";
import { Swatch } from "../widgets/pictures";
import { TeamScores } from "./hud";

const PODIUM_STEPS = [2, 1, 3];
const MAX_ON_A_STEP = 3;

export function Podium({ results }: { results: pb.Results }) {
  const all = finishers(results, true);
  return (
    <ol class="podium" aria-label="Podium">
      {PODIUM_STEPS.map((place) => {
        const tied = all.filter((each) => each.place === place);
        return (
          tied[0] && (
            <li key={place} value={place}>
              {tied.slice(0, MAX_ON_A_STEP).map(({ name, look }) => (
                <p key={name}>
                  <Swatch look={look} large />
                  <bdi>{name}</bdi>
                </p>
              ))}
              {tied.length > MAX_ON_A_STEP && <p>and {tied.length - MAX_ON_A_STEP} more</p>}
              <div>
                <b>{ordinal(place)}</b> {tied[0].points} {tied[0].points === 1 ? "point" : "points"}
              </div>
            </li>
          )
        );
      })}
    </ol>
  );
}

export function TeamResults({ results }: { results: pb.Results }) {
  const note = (cupPoints: number) => (results.cupGame > 0 ? `cup ${cupPoints}` : undefined);
  return (
    <TeamScores teams={results.teams.map(({ team, score, cupPoints }) => ({ team, score, note: note(cupPoints) }))} />
  );
}

/** Once a cup is over, its places count. */
export function byPlace(results: pb.Results): pb.PlayerResult[] {
  if (!cupIsOver(results)) return results.players;
  return rankedPlayers(results).map((row) => ({ ...row, place: row.cupPlace }));
}

function summaryOf(results: pb.Results, own: pb.PlayerResult): string {
  const { teams, players, cupGame } = results;
  const [who, rivals] = teams.length > 0 ? ["Your team", teams.length] : ["You", players.length];
  const place = cupIsOver(results)
    ? `${who} came ${ordinal(own.cupPlace)} of ${rivals} in the cup`
    : `${who} came ${ordinal(own.place)} of ${rivals}${cupGame > 0 ? ` (${ordinal(own.cupPlace)} in the cup)` : ""}`;
  return [place, `Your best ${own.best}`, lastDeath(own)].filter(Boolean).join(" · ");
}

export function ResultsPanel({ game, results }: { game: LiveGame; results: pb.Results }) {
  const { view } = game;
  const inCup = results.cupGame > 0;
  // A seat may have changed hands since the match.
  const names = game.sessions.map(({ seat }) => view.member(seat)?.name);
  const local = results.players.filter(({ name }) => names.includes(name));
  return (
    <section class="results panel card" aria-labelledby="results-title">
      <header>
        <h2 id="results-title">{resultsHeadline(results)}</h2>
        <small>{inCup ? `Cup game ${results.cupGame} of ${results.cupGames}: ${results.mode}` : results.mode}</small>
      </header>
      {local.map((own) => (
        <p key={own.seat} class="summary" role="status">
          {local.length > 1 && `${own.name}: `}
          {summaryOf(results, own)}
        </p>
      ))}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard needs the focus here to scroll. */}
      <div class="panel-body" tabIndex={0}>
        {cupIsOver(results) && <Podium results={results} />}
        <TeamResults results={results} />
        <table>
          <thead>
            <tr>
              <th aria-label="Place">#</th>
              <th class="name">Name</th>
              <th>{scoreLabel(results)}</th>
              <th>Best</th>
              <th class="minor">Kills</th>
              {inCup && <th>Cup</th>}
              <th class="minor words">Last death</th>
            </tr>
          </thead>
          <tbody>
            {byPlace(results).map((row) => (
              <tr key={row.seat} aria-current={names.includes(row.name)}>
                <td>{row.place}</td>
                <td class="name">
                  <Swatch look={row.look ?? pb.Look.create()} /> <bdi>{row.name}</bdi>{" "}
                  <small class="minor">{teamName(row.team)}</small>
                </td>
                <td class={inCup ? undefined : "points"}>{row.score}</td>
                <td>{row.best}</td>
                <td class="minor">{row.kills}</td>
                {inCup && <td class="points">{row.cupPoints}</td>}
                <td class="minor words">{lastDeath(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {game.matchIsOn && <p class="begun">The next match has begun{game.inPlay && ": steer to play"}</p>}
      <footer>
        <Button label="Save as CSV" icon="save" shortcut="E" onClick={() => game.command("saveResults")} />
        <Button label="Close" look="primary" shortcut="Enter" onClick={() => game.command("results")} />
      </footer>
    </section>
  );
}
