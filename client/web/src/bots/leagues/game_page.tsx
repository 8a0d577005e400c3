// The replay of one of a league's games.
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { App } from "../../app/app";
import { saveFile } from "../../app/device";
import { Button, Problem } from "../../widgets/controls";
import { leaguePath } from "../addresses";
import { Link } from "../frame";
import { useQuery } from "../hooks";
import type { League } from "../protocol";
import { BotReplay } from "../viewer/bot_replay";
import { ExitButton, GameViewer, Prints } from "../viewer/game_viewer";
import { capitalised, dateAndTime, fateOf, leagueTitle, problemText, resultOf } from "../words";

export function GamePage({ app, league, id }: { app: App; league: League; id: bigint }) {
  const { value: game, problem } = useQuery(
    app.session,
    { $case: "getGame", value: { league: league.code, id } },
    "game",
  );
  const replay = useMemo(
    () => (game?.replay.length ? new BotReplay(game.replay, game.seat, app.profile, () => app.onChange()) : undefined),
    [app, game],
  );
  const page = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the viewer takes the keys once it is there.
  useEffect(() => page.current?.querySelector<HTMLElement>(".game-viewer")?.focus({ preventScroll: true }), [replay]);
  return (
    <div class="league-page game-page" ref={page}>
      <header>
        <Link app={app} path={leaguePath({ league: league.code })} class="up-link">
          <bdi>{leagueTitle(league)}</bdi>
        </Link>
        <h1>{game && resultOf(game)}</h1>
        <Problem text={problem ?? (game?.error ? problemText(game.error) : "")} />
      </header>
      <div class="main-column">{replay && <GameViewer game={replay} />}</div>
      {game && (
        <aside class="card">
          <ul class="game-list">
            {game.sides.map(({ player, name }, seat) => (
              <li key={player}>
                <Link app={app} path={leaguePath({ league: league.code, bot: player })}>
                  <span>
                    <bdi>{name}</bdi>
                    <small>{capitalised(fateOf({ ...game, seat }))}</small>
                  </span>
                </Link>
              </li>
            ))}
          </ul>
          <small>Played {dateAndTime(game.playedUnix)}</small>
          {replay && <ExitButton game={replay} />}
          {replay?.player.hasBotOutput && (
            <>
              <h2>
                What <bdi>{game.sides[game.seat]?.name}</bdi> printed
              </h2>
              <Prints game={replay} />
            </>
          )}
          {replay && (
            <Button
              label="Save as a file"
              icon="save"
              look="quiet"
              onClick={() => saveFile(resultOf(game), "snakepit", game.replay)}
            />
          )}
        </aside>
      )}
    </div>
  );
}
