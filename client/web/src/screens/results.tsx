// How a match ended. It stays until it is dismissed.
import type { LiveGame } from "../app/live_game";
import { cupIsOver, finishers, lastDeath, ordinal, resultsHeadline, scoreLabel } from "../app/results";
import * as pb from "../protocol/messages";
import { teamName } from "../view/looks";
import { Button } from "../widgets/controls";
import { Swatch } from "../widgets/pictures";
import { CupStandings } from "./cup_standings";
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

function summaryOf(results: pb.Results, own: pb.PlayerResult): string {
  const { teams, players, cupGame, cupStandings } = results;
  const team = teams.find((each) => each.team === own.team);
  const { place, cupPlace } = team ?? own;
  const who = team ? "Your team" : "You";
  const outcome = cupIsOver(results)
    ? `${who} came ${ordinal(cupPlace)} of ${teams.length || cupStandings.length} in the cup`
    : `${who} came ${ordinal(place)} of ${teams.length || players.length}${cupGame > 0 ? ` (${ordinal(cupPlace)} in the cup)` : ""}`;
  return [outcome, `Your best ${own.best}`, lastDeath(own)].filter(Boolean).join(" · ");
}

export function ResultsPanel({ game, results }: { game: LiveGame; results: pb.Results }) {
  const inCup = results.cupGame > 0;
  const local = results.players.filter((row) => game.isLocal(row));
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
        {inCup && <CupStandings game={game} results={results} />}
        <table class="scores">
          {inCup && (
            <caption>
              Game {results.cupGame}: {results.mode}
            </caption>
          )}
          <thead>
            <tr>
              <th aria-label="Place">#</th>
              <th class="name">Name</th>
              <th>{scoreLabel(results)}</th>
              <th>Best</th>
              <th class="minor">Kills</th>
              <th class="minor words">Last death</th>
            </tr>
          </thead>
          <tbody>
            {results.players.map((row) => (
              <tr key={row.seat} aria-current={game.isLocal(row)}>
                <td>{row.place}</td>
                <td class="name">
                  <Swatch look={row.look ?? pb.Look.create()} /> <bdi>{row.name}</bdi>{" "}
                  <small class="minor">{teamName(row.team)}</small>
                </td>
                <td class={inCup ? undefined : "points"}>{row.score}</td>
                <td>{row.best}</td>
                <td class="minor">{row.kills}</td>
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
