// What explains a replay: who went out when, what the bots printed, and how a contest's game ended.
import { playerName } from "../app/narration";
import type { ReplayGame } from "../app/replay_game";
import type { ReplayPlayer } from "../replay/replay_player";

/** A contest's referee, who knows of forfeits and the tick limit, may decide otherwise than the board shows. */
export function contestResult({ view, info, exits, ended }: ReplayPlayer): string | undefined {
  if (!ended || !view.settings.contest || !info.round || info.team > 0) return undefined;
  const forfeits = exits.filter(({ forfeit }) => forfeit).map(({ seat }) => playerName(view, seat));
  const forfeited = forfeits.length > 0 ? `${forfeits.join(" and ")} forfeited` : "";
  if (forfeits.length === view.snakes.length) return forfeited;
  if (view.snakes.length === 1) return "The end";
  const atLimit = view.snakes.length - exits.length > 1;
  const result = info.player ? `${info.player} wins` : atLimit ? "A draw at the tick limit" : "A draw";
  return forfeited ? `${result}: ${forfeited}` : result;
}

/** Marks over the seek bar. */
export function ExitMarks({ player }: { player: ReplayPlayer }) {
  return (
    <span class="exit-marks">
      {player.exits.map(({ seat, tick, timeMs }) => (
        <i key={`${seat} ${tick}`} style={{ left: `${(100 * timeMs) / (player.lengthMs || 1)}%` }} />
      ))}
    </span>
  );
}

function Printed({ player, tick, outputs }: { player: ReplayPlayer; tick: number; outputs: Outputs }) {
  return (
    <>
      <h3>
        {outputs.length > 0 ? "Printed" : "Nothing printed"} on tick {tick}
      </h3>
      {outputs.map(({ seat, text }) => (
        <div key={seat}>
          <bdi>{playerName(player.view, seat)}</bdi>
          <pre>{text}</pre>
        </div>
      ))}
    </>
  );
}

type Outputs = ReturnType<ReplayPlayer["botOutputs"]>;

export function BotOutput({ game }: { game: ReplayGame }) {
  const { view, player } = game;
  const { exits } = player;
  const outputs = player.botOutputs();
  // The line that explains a death belongs to the tick before the board that shows it.
  const justOut = (seat: number) => exits.some((exit) => exit.seat === seat && exit.tick === view.tick - 1);
  const earlier = player.botOutputs(1).filter(({ seat }) => player.ended || justOut(seat));
  const showTime = (timeMs: number) => {
    player.paused = true;
    player.seek(timeMs);
  };
  return (
    <section class="bot-output" aria-label="Bot output">
      <p class="exits">
        {exits.map(({ seat, forfeit, tick, timeMs }) => (
          <button key={`${seat} ${tick}`} type="button" onClick={() => showTime(timeMs)}>
            Tick {tick}: {playerName(view, seat)} {forfeit ? "forfeits" : "dies"}
          </button>
        ))}
      </p>
      {earlier.length > 0 && <Printed player={player} tick={view.tick - 1} outputs={earlier} />}
      {(outputs.length > 0 || earlier.length === 0) && <Printed player={player} tick={view.tick} outputs={outputs} />}
    </section>
  );
}
