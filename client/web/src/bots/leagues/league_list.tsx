// The player's leagues, and the ways to another: by its code, or by making it.
import { useState } from "preact/hooks";
import type { App } from "../../app/app";
import { Button, Problem, TextField } from "../../widgets/controls";
import { useAction } from "../../widgets/hooks";
import { ModePicture } from "../../widgets/pictures";
import { leagueIn, leaguePath } from "../addresses";
import { dialogOf, go, Link, openDialog } from "../frame";
import { useQuery } from "../hooks";
import { query } from "../protocol";
import { leagueTitle } from "../words";
import { Facts } from "./facts";
import { NewLeague } from "./new_league";

const LIST_PERIOD_MS = 5000;

function FindByCode({ app }: { app: App }) {
  const [typed, setTyped] = useState("");
  const { busy, problem, submit } = useAction();
  const find = async () => {
    const { code } = await query(app.session, { $case: "getLeague", value: { league: leagueIn(typed) } }, "league");
    go(app, leaguePath({ league: code }));
  };
  return (
    <form class="card" onSubmit={submit(find)}>
      <h2>Join a league</h2>
      <div class="code-field">
        <TextField label="League code" value={typed} onInput={setTyped} required />
        <Button label="Find it" busy={busy} />
      </div>
      <Problem text={problem} />
    </form>
  );
}

export function LeagueList({ app }: { app: App }) {
  const { value: list, problem } = useQuery(app.session, { $case: "getLeagues", value: {} }, "leagues", LIST_PERIOD_MS);
  return (
    <div class="league-page">
      <header>
        <h1>Leagues</h1>
        <p class="note">Bots play each other here day and night. Submit yours, and see where it stands.</p>
        <Problem text={problem ?? list?.off ?? ""} />
      </header>
      <ul class="league-list">
        {list?.leagues.map((league) => (
          <li key={league.code}>
            <Link app={app} path={leaguePath({ league: league.code })} class="card">
              <ModePicture name={league.settings?.mode ?? ""} />
              <div>
                <h2>
                  <bdi>{leagueTitle(league)}</bdi>
                </h2>
                <Facts league={league} />
                {league.ownVersion > 0 && <small>Your version {league.ownVersion} plays here.</small>}
              </div>
            </Link>
          </li>
        ))}
      </ul>
      <aside>
        <FindByCode app={app} />
        <section class="card">
          <h2>For a class, a club or a contest</h2>
          <p class="note">A private league has its own rules, table and deadline. Only people with its code see it.</p>
          <Button label="Make a league" icon="plus" onClick={() => openDialog(app, "new")} />
        </section>
      </aside>
      {dialogOf(app) === "new" && <NewLeague app={app} />}
    </div>
  );
}
