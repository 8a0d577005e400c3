// A league on a projector: its table, its recent games, and how to join.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../../app/app";
import { toggleFullScreen } from "../../app/device";
import { Button } from "../../widgets/controls";
import { Icon } from "../../widgets/icon";
import { LocalAddress } from "../../widgets/local_address";
import { QrCode, ShortCode } from "../../widgets/sharing";
import { leaguePath } from "../addresses";
import { Link } from "../frame";
import { type League, LeaguePhase, OPEN_LEAGUE } from "../protocol";
import { leagueTitle } from "../words";
import { Facts } from "./facts";
import { RecentGame } from "./recent_game";
import { currentStandings, Standings } from "./standings";
import type { Turns } from "./turns";

const ROWS = 12;
const PAGE_MS = 10_000;
/** Enough for a class. A longer table shows only its top. */
const MAX_PAGES = 4;
const BOARDS = 4;

export function BigScreen({ app, league }: { app: App; league: League }) {
  const [turns] = useState<Turns>(new Map());
  const { code, recent, phase } = league;
  const standings = currentStandings(league);
  const [pagesTurned, setPagesTurned] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setPagesTurned((before) => before + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const first = ROWS * (pagesTurned % Math.min(Math.ceil(standings.length / ROWS) || 1, MAX_PAGES));
  const rows = standings.slice(first, first + ROWS);
  const link = app.linkTo(leaguePath({ league: code }));
  return (
    <main class="bots league-screen">
      <header>
        <Link app={app} path={leaguePath({ league: code })} class="button bare" label="Back to the league">
          <Icon name="back" />
        </Link>
        <h1>
          <bdi>{leagueTitle(league)}</bdi>
        </h1>
        <Facts league={league} />
        <Button label="Full screen" icon="full" look="icon" onClick={toggleFullScreen} />
      </header>
      <section class="screen-table" aria-label={phase === LeaguePhase.ENDED ? "Final table" : "Live table"}>
        <Standings app={app} league={league} standings={rows} />
        {standings.length > ROWS && (
          <small>
            {first + 1} to {first + rows.length} of {standings.length}
          </small>
        )}
      </section>
      <section class="screen-invite" aria-label="How to join">
        <QrCode text={link} />
        <div>
          <p>Write a bot, and join in</p>
          <b>{link.replace(/^https?:\/\//, "")}</b>
          {code !== OPEN_LEAGUE && <ShortCode label="League code" code={code} />}
          <LocalAddress app={app} />
        </div>
      </section>
      <section class="screen-games" aria-label="Recent games">
        {recent.slice(0, BOARDS).map((_, board) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a board goes on with its game when newer ones come.
          <RecentGame key={board} app={app} league={league} turns={turns} />
        ))}
        {recent.length === 0 && <p>Games will show here.</p>}
      </section>
      {app.session.link !== "online" && (
        <p class="offline late" role="status">
          Connecting to the server...
        </p>
      )}
    </main>
  );
}
