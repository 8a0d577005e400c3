// Submit, with the league that it goes to and the bot's place there.
import type { App } from "../../app/app";
import { isSuggested } from "../../app/names";
import { ordinal } from "../../app/results";
import { Button, Problem, Select } from "../../widgets/controls";
import { Dialog } from "../../widgets/dialog";
import { useAction } from "../../widgets/hooks";
import { Icon } from "../../widgets/icon";
import { leaguePath } from "../addresses";
import { AuthorField, dialogOf, Link, openDialog } from "../frame";
import { type League, LeaguePhase } from "../protocol";
import { duration, leagueTitle } from "../words";
import type { Parts } from "./parts";

function Place({ app, league }: { app: App; league: League }) {
  const own = league.standings.find(({ player }) => player === app.session.identity.player);
  const place = own?.tally?.games ? `${ordinal(own.rank)} of ${league.standings.length}` : own && "Playing...";
  const open = league.phase === LeaguePhase.OPEN;
  const timeLeft = league.deadlineUnix > 0 && `${duration(Number(league.deadlineUnix) - Date.now() / 1000)} left`;
  const notes = [own && `version ${own.version}`, open ? timeLeft : "closed"].filter(Boolean);
  return (
    <Link app={app} path={leaguePath({ league: league.code })} class={`button own-place ${own ? "ranked" : ""}`}>
      <Icon name="trophy" />
      <span>{place ?? "Table"}</span>
      {notes.length > 0 && <small>{notes.join(", ")}</small>}
    </Link>
  );
}

function NameDialog({ app, onNamed }: { app: App; onNamed: () => void }) {
  const { busy, problem, submit } = useAction();
  const confirm = async () => {
    await app.applyTypedName();
    app.navigation.closeAll();
    onNamed();
  };
  return (
    <Dialog app={app} title="Whose bot is this?">
      <form onSubmit={submit(confirm)}>
        <AuthorField app={app} autofocus />
        <Problem text={problem} />
        <Button label="Submit my bot" look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}

export function SubmitTools({ app, bench, list, league }: Parts) {
  const current = league.value;
  const known = list.value?.leagues ?? [];
  const leagues = current && !known.some(({ code }) => code === current.code) ? [...known, current] : known;
  const submit = () =>
    bench.attempt("submit", async () => {
      const version = await bench.submit();
      const earlier = current?.ownVersion ? ` Version ${current.ownVersion} plays on.` : "";
      app.notice.show(
        version > 0
          ? `Version ${version} is in the league. Its games are starting.`
          : `Not submitted: your bot stopped with an error in its trial game.${earlier}`,
      );
      list.refresh();
      league.refresh();
    });
  const choose = (code: string) => {
    bench.league = code;
    app.onChange();
  };
  const needsName = !current?.ownVersion && isSuggested(app.session.identity.name);
  return (
    <div class="submit-tools">
      {leagues.length > 1 ? (
        <Select
          label="League"
          value={current?.code ?? bench.league}
          choices={leagues.map((each) => [each.code, leagueTitle(each)])}
          onChange={choose}
        />
      ) : (
        current && <b>{leagueTitle(current)}</b>
      )}
      {current && <Place app={app} league={current} />}
      <span class="submit">
        <Button
          label="Submit"
          icon="share"
          busy={bench.isBusy("submit")}
          onClick={needsName ? () => openDialog(app, "name") : submit}
        />
      </span>
      {dialogOf(app) === "name" && <NameDialog app={app} onNamed={submit} />}
    </div>
  );
}
