// The buttons that run the draft, and what came of it.
import { Direction, SnakeState } from "../../protocol/messages";
import { Button } from "../../widgets/controls";
import { Icon } from "../../widgets/icon";
import { Mascot } from "../../widgets/pictures";
import type { BotReplay } from "../viewer/bot_replay";
import { ExitButton, GameViewer, Prints } from "../viewer/game_viewer";
import { capitalised, fateOf, headlineOf, outcomeOf, percent, problemText, wilsonInterval } from "../words";
import { isWon, SERIES_GAMES } from "./challenges";
import { Opponents } from "./opponents";
import type { Parts } from "./parts";
import { goesWell, type Series, type Shown, type Workbench } from "./workbench";

const MOVES = ["", "up", "right", "down", "left"];
type Answer = NonNullable<Shown["answer"]>;

function SeriesHeadline({ series }: { series: Series }) {
  const { games, challenge } = series;
  const good = games.filter((game) => goesWell(series, game)).length;
  if (challenge) {
    const won = isWon(challenge, games);
    return (
      <p class={won ? "won challenge-won" : "lost"}>
        <b>{won ? `Challenge won: ${challenge.title}` : "Not yet"}</b> {good} of {games.length} games went well
        {won ? "" : `. You need ${challenge.needed}`}
      </p>
    );
  }
  const [low, high] = wilsonInterval(good, games.length).map(percent);
  return (
    <p>
      <b>
        {games[0]?.sides.length === 1 ? "Survived" : "Won"} {good} of {games.length}: {percent(good / games.length)}
      </b>{" "}
      likely between {low} and {high}
    </p>
  );
}

function SeriesGames({ bench, series }: { bench: Workbench; series: Series }) {
  const { seed, seat } = bench.shown?.game ?? {};
  return (
    <ol class="series" aria-label="Games">
      {series.games.map((game, index) => {
        const outcome = series.challenge ? (goesWell(series, game) ? "won" : "lost") : outcomeOf(game);
        const label = `Game ${index + 1}: ${headlineOf(game)}, ${fateOf(game)}`;
        return (
          <li key={`${game.seed} ${game.seat}`}>
            <button
              type="button"
              class={outcome}
              title={label}
              aria-label={label}
              aria-pressed={game.seed === seed && game.seat === seat}
              onClick={() => bench.watchGameOf(series, game)}
            >
              {outcome === "drew" ? "=" : <Icon name={outcome === "won" ? "check" : "close"} />}
            </button>
          </li>
        );
      })}
    </ol>
  );
}

/** An arrow on the cell that the draft would step on. */
function MoveArrow({ replay, move }: { replay: BotReplay; move: Direction }) {
  const { projection } = replay.renderer;
  const head = replay.view.snake(replay.seat)?.body[0];
  if (!projection || !head || move === Direction.UNSPECIFIED) return null;
  const { x, y } = projection.pixel(head);
  const [left, top, width] = [x, y, projection.cell].map((pixels) => `${pixels / devicePixelRatio}px`);
  const rotate = `${90 * (move - (projection.turned ? 2 : 1))}deg`;
  return (
    <span class="move-arrow" style={{ left, top, width, rotate }}>
      <Icon name="up" />
    </span>
  );
}

function AnswerNote({ answer: { tick, move, played, returnedNothing, printed, error } }: { answer: Answer }) {
  const before = played === move ? ", as it did in this game" : played ? `. In this game it went ${MOVES[played]}` : "";
  return (
    <section class="prints answer" aria-label="Answer">
      <p role="status">
        On tick {tick}, your code now{" "}
        {error ? (
          "stops with an error."
        ) : (
          <>
            {returnedNothing && "returns nothing, so it "}goes <b>{MOVES[move]}</b>
            {before}.
          </>
        )}
      </p>
      <pre>{[...printed, ...(error ? [problemText(error)] : [])].join("\n")}</pre>
    </section>
  );
}

function Game({ bench, shown }: { bench: Workbench; shown: Shown }) {
  const { game, replay, request } = shown;
  if (!replay) {
    return (
      <div class="no-game">
        <p>Your bot did not start. The error is {game.error?.line ? "marked in your code" : "under your code"}.</p>
        {game.printed.length > 0 && <pre class="prints">{game.printed.join("\n")}</pre>}
      </div>
    );
  }
  const answer = shown.answer?.tick === replay.view.tick ? shown.answer : undefined;
  const ask = () => {
    // On a tick with no move to make, the nearest one that has is meant.
    const state = replay.view.snake(replay.seat)?.status.state;
    if (state === SnakeState.DEAD) replay.showTickBeforeExit();
    else if (state !== SnakeState.ALIVE) replay.showFirstMove();
    bench.ask();
  };
  const tools = (
    <div class="debug-tools">
      <ExitButton game={replay} />
      <Button label="Ask my code here" icon="help" busy={bench.isBusy("ask")} onClick={ask} />
      {request && <Button label="Same game, new code" icon="restart" onClick={() => bench.runAgain()} />}
    </div>
  );
  return (
    <>
      <GameViewer game={replay} tools={tools}>
        {answer && <MoveArrow replay={replay} move={answer.move} />}
      </GameViewer>
      {answer ? <AnswerNote answer={answer} /> : <Prints game={replay} />}
    </>
  );
}

export function RunPanel(parts: Parts) {
  const { bench, list } = parts;
  const { shown, series } = bench;
  const playsSeries = bench.isBusy("series") || bench.isBusy("challenge");
  const off = list.value?.off ?? list.problem;
  return (
    <section class="run-panel card" aria-label="Run">
      <div class="run-tools">
        <Button label="Run" icon="play" look="primary" busy={bench.isBusy("run")} onClick={() => bench.run()} />
        <Button label={`Run ${SERIES_GAMES}`} busy={bench.isBusy("series")} onClick={() => bench.runSeries()} />
        <Opponents {...parts} />
      </div>
      <div class="run-result" role="status">
        {playsSeries && (
          <p>
            <b>Playing {SERIES_GAMES} games...</b>
          </p>
        )}
        {series && !playsSeries && <SeriesHeadline series={series} />}
        {shown && !series && !playsSeries && (
          <p class={outcomeOf(shown.game)}>
            <b>{headlineOf(shown.game)}</b> {shown.replay && capitalised(fateOf(shown.game))}
          </p>
        )}
      </div>
      {series && <SeriesGames bench={bench} series={series} />}
      {shown ? (
        <Game bench={bench} shown={shown} />
      ) : (
        <div class="no-game">
          <Mascot still />
          {off ? (
            <p class="problem">{off}</p>
          ) : (
            <p>
              {bench.drafts.draft === undefined && "This code already plays. "}Press <b>Run</b> to watch your bot, then
              teach it to do better.
            </p>
          )}
        </div>
      )}
    </section>
  );
}
