// A league's own page: its live table, its latest games, and what a visitor, a member or its owner can do.
import { useState } from "preact/hooks";
import type { App } from "../../app/app";
import { saveFile } from "../../app/device";
import { isSuggested } from "../../app/names";
import { Button, Problem, Select } from "../../widgets/controls";
import { Dialog } from "../../widgets/dialog";
import { useAction } from "../../widgets/hooks";
import { Icon } from "../../widgets/icon";
import { SharedLink, ShortCode } from "../../widgets/sharing";
import { editorPath, leaguePath } from "../addresses";
import { AuthorField, dialogOf, go, Link, openDialog } from "../frame";
import { type League, LeaguePhase, OPEN_LEAGUE } from "../protocol";
import { count, leagueTitle, resultOf } from "../words";
import { Confirm, changeLeague } from "./changes";
import { standingsCsv } from "./downloads";
import { Facts } from "./facts";
import { Members, OwnerTools } from "./owner_tools";
import { RecentGame } from "./recent_game";
import { currentStandings, Standings } from "./standings";
import { varied } from "./turns";

const FIRST_ROWS = 100;
const LISTED_GAMES = 5;

export interface LeagueProps {
  app: App;
  league: League;
  /** Call after a change of the league. */
  refresh(): void;
}

function Table({ app, league }: LeagueProps) {
  const [round, setRound] = useState(0);
  const [whole, setWhole] = useState(false);
  const ended = league.phase === LeaguePhase.ENDED;
  const past = league.rounds.find((table) => table.round === round);
  const standings = past?.standings ?? currentStandings(league);
  const own = app.session.identity.player;
  const shown = standings.filter(({ player }, index) => whole || index < FIRST_ROWS || player === own);
  const choices: [number, string][] = [
    [0, ended ? `Final table of round ${league.round}` : "Live table"],
    ...league.rounds
      .filter((table) => table.round !== league.round)
      .map((table): [number, string] => [table.round, `Final table of round ${table.round}`])
      .reverse(),
  ];
  const save = () => saveFile(`${league.name} round ${past?.round ?? league.round}`, "csv", standingsCsv(standings));
  return (
    <section class="card table-card">
      <header>
        {choices.length > 1 ? (
          <Select label="Table" value={past ? round : 0} choices={choices} onChange={setRound} />
        ) : (
          <h2>{choices[0]?.[1]}</h2>
        )}
        <Button label="CSV" icon="save" look="quiet" onClick={save} />
      </header>
      <Standings app={app} league={league} standings={shown} />
      {standings.length === 0 && <p class="note">No bot was handed in.</p>}
      {shown.length < standings.length && (
        <Button label={`Show all ${standings.length}`} look="quiet" onClick={() => setWhole(true)} />
      )}
    </section>
  );
}

function Join({ app, league }: LeagueProps) {
  const { name } = app.session.identity;
  const [asksName] = useState(name === "" || isSuggested(name));
  const { busy, problem, submit } = useAction();
  const join = async () => {
    if (asksName) await app.applyTypedName();
    await changeLeague(app, league, { $case: "join", value: true });
    go(app, editorPath(league.code));
  };
  return (
    <form class="card join-league" onSubmit={submit(join)}>
      <h2>You are invited</h2>
      <p class="note">Join, write a bot in your browser, and submit it. The league's owner can read what you submit.</p>
      {asksName && <AuthorField app={app} />}
      <Problem text={problem} />
      <Button label="Join this league" look="primary" busy={busy} />
    </form>
  );
}

function Invite({ app, league }: LeagueProps) {
  return (
    <Dialog app={app} title={`Invite to ${league.name}`}>
      <SharedLink app={app} label="Link to the league" link={app.linkTo(leaguePath({ league: league.code }))}>
        {league.code !== OPEN_LEAGUE && <ShortCode label="League code" code={league.code} />}
      </SharedLink>
    </Dialog>
  );
}

function LatestGames({ app, league }: LeagueProps) {
  if (league.recent.length === 0) return null;
  return (
    <section class="card latest-games">
      <h2>Latest games</h2>
      <RecentGame app={app} league={league} />
      <ul class="game-list">
        {varied(league.recent)
          .slice(0, LISTED_GAMES)
          .map((game, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row keeps the focus while its game changes.
            <li key={index}>
              <Link app={app} path={leaguePath({ league: league.code, game: game.id })}>
                <Icon name="play" />
                <span>{resultOf(game)}</span>
                <small>{count(game.ticks, "tick")}</small>
              </Link>
            </li>
          ))}
      </ul>
    </section>
  );
}

export function LeaguePage(props: LeagueProps) {
  const { app, league } = props;
  const { code, joined, owned, ownVersion } = league;
  const invited = code !== OPEN_LEAGUE && !joined && !owned;
  const leaves = joined && !owned && code !== OPEN_LEAGUE;
  const leave = leaves ? "Leave the league" : "Withdraw my bot";
  return (
    <div class="league-page">
      <header>
        <h1>
          <bdi>{leagueTitle(league)}</bdi>
        </h1>
        <div class="page-tools">
          {!invited && (
            <Link app={app} path={editorPath(code)} class="button primary">
              {ownVersion > 0 ? "Improve my bot" : "Write a bot"}
            </Link>
          )}
          <Button label="Invite" icon="invite" onClick={() => openDialog(app, "invite")} />
          <Link app={app} path={leaguePath({ league: code, screen: true })} class="button">
            <Icon name="screen" />
            Big screen
          </Link>
        </div>
        <Facts league={league} />
      </header>
      {invited && <Join {...props} />}
      <div class="main-column">
        {owned && <Members {...props} />}
        <Table {...props} />
      </div>
      <aside>
        {owned && <OwnerTools {...props} />}
        <LatestGames {...props} />
        {(leaves || ownVersion > 0) && (
          <Button label={leave} icon="door" look="quiet" onClick={() => openDialog(app, "leave")} />
        )}
      </aside>
      {dialogOf(app) === "invite" && <Invite {...props} />}
      {dialogOf(app) === "leave" && (
        <Confirm {...props} title={`${leave}?`} label={leave} action={{ $case: "leave", value: true }}>
          Your bot leaves the table, with its rating and games. You keep your draft and your versions.
        </Confirm>
      )}
    </div>
  );
}
