// A board that plays a league's recent games, one after another.
import { useEffect, useRef, useState } from "preact/hooks";
import type { App } from "../../app/app";
import { Board } from "../../screens/board";
import { reducedMotion } from "../../widgets/pictures";
import { type BotGame, type League, query } from "../protocol";
import { BotReplay } from "../viewer/bot_replay";
import { Snakes } from "../viewer/game_viewer";
import { resultOf } from "../words";
import { chooseGame, type Turns } from "./turns";

const RESULT_MS = 2500;
const RETRY_MS = 2000;
/** A longer game is played faster. */
const LONGEST_MS = 45_000;

/** With `turns`, it is one of a big screen's boards. */
export function RecentGame({ app, league, turns }: { app: App; league: League; turns?: Turns }) {
  const [ownTurns] = useState<Turns>(new Map());
  const [shown, setShown] = useState<{ game: BotGame; replay: BotReplay }>();
  const [tries, setTries] = useState(0);
  const [, redraw] = useState({});
  const latest = useRef(league);
  latest.current = league;
  const { session } = app;
  const due = !shown || shown.replay.player.ended;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a failure, such as a game that is no longer kept, counts a try.
  useEffect(() => {
    if (!due) return undefined;
    let wanted = true;
    const load = async () => {
      const { code, recent } = latest.current;
      const id = chooseGame(recent, turns ?? ownTurns)?.id;
      const game = await query(session, { $case: "getGame", value: { league: code, id } }, "game");
      const replay = new BotReplay(game.replay, undefined, app.profile, () => redraw({}));
      replay.big = turns !== undefined;
      replay.player.speed = Math.max(1, replay.player.lengthMs / LONGEST_MS);
      // Someone who has asked for less motion gets a picture of the game's middle.
      replay.player.paused = !turns && reducedMotion.matches;
      if (replay.player.paused) replay.player.seek(replay.player.lengthMs / 2);
      if (wanted) setShown({ game, replay });
    };
    const timer = setTimeout(() => load().catch(() => setTries(tries + 1)), shown ? RESULT_MS : tries && RETRY_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [session, due, shown, tries]);

  return (
    <div class="recent-game">
      {shown && (
        <>
          <Snakes game={shown.replay} />
          <Board game={shown.replay}>{due && <p class="game-result">{resultOf(shown.game)}</p>}</Board>
        </>
      )}
    </div>
  );
}
