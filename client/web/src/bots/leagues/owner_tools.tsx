// What only a league's owner sees.
import { useState } from "preact/hooks";
import { saveFile } from "../../app/device";
import { Button, Problem } from "../../widgets/controls";
import { Dialog } from "../../widgets/dialog";
import { useAction } from "../../widgets/hooks";
import { CopyField, ShortCode } from "../../widgets/sharing";
import { leaguePath } from "../addresses";
import { dialogOf, Link, openDialog } from "../frame";
import { type LeagueMember, LeaguePhase, query } from "../protocol";
import { dateAndTime, problemText } from "../words";
import { type Change, Confirm, changeLeague } from "./changes";
import { DeadlineField, deadlineOf, localTime } from "./deadline_field";
import { matchCommand, scriptsZip } from "./downloads";
import type { LeagueProps } from "./league_page";
import { finalTableOf } from "./standings";

// Keeps a download under the server's limit on requests.
const SCRIPT_PERIOD_MS = 50;
const LONG_AGO_UNIX = 1n;

function Status({ member: { version, submittedUnix, refused, error, blocked } }: { member: LeagueMember }) {
  return (
    <div>
      <small>
        {blocked ? "Blocked" : version > 0 ? `Version ${version}, ${dateAndTime(submittedUnix)}` : "Not handed in"}
      </small>
      {refused && <small class="problem">Last try refused. {problemText(refused)}</small>}
      {error && <small class="problem">Fails in games. {problemText(error)}</small>}
    </div>
  );
}

function MemberDialog({ app, league, refresh, member }: LeagueProps & { member: LeagueMember }) {
  const { player: value, name, version, blocked } = member;
  const { problem, run } = useAction();
  const change = (action: Change) => () =>
    run(async () => {
      await changeLeague(app, league, action);
      app.navigation.closeAll();
      refresh();
    });
  return (
    <Dialog app={app} title={name}>
      <p class="note">
        Someone whose bot is removed may hand in again. Blocking removes it too, and keeps them from handing in.
      </p>
      <Problem text={problem} />
      {version > 0 && (
        <Button label="Remove their bot" icon="bin" look="danger" onClick={change({ $case: "removeBot", value })} />
      )}
      {blocked ? (
        <Button label="Unblock" onClick={change({ $case: "unblock", value })} />
      ) : (
        <Button label="Block" icon="lock" look="danger" onClick={change({ $case: "block", value })} />
      )}
    </Dialog>
  );
}

export function Members(props: LeagueProps) {
  const { app, league } = props;
  const own = app.session.identity.player;
  // An owner who only runs the league is not one who has yet to hand in.
  const members = league.members
    .filter(({ player, version }) => player !== own || version > 0)
    .sort((a, b) => a.name.localeCompare(b.name));
  const expected = members.filter(({ blocked }) => !blocked);
  const managed = members.find(({ player }) => dialogOf(app) === `member ${player}`);
  return (
    <section class="card" aria-label="Members">
      <h2>
        {members.length > 0
          ? `${expected.filter(({ version }) => version > 0).length} of ${expected.length} have handed in`
          : "Nobody has joined yet"}
      </h2>
      {members.length === 0 && <p class="note">Press Invite for the link, or put the big screen on a projector.</p>}
      <ul class="league-members">
        {members.map((member) => {
          const { player, name, version, refused, error } = member;
          return (
            <li key={player} class={refused || error ? "lost" : version > 0 ? "won" : undefined}>
              <div>
                {version > 0 ? (
                  <Link app={app} path={leaguePath({ league: league.code, bot: player })}>
                    <bdi>{name}</bdi>
                  </Link>
                ) : (
                  <bdi>{name}</bdi>
                )}
                <Status member={member} />
              </div>
              {player !== own && (
                <Button
                  label={`Remove or block ${name}`}
                  icon="sliders"
                  look="icon"
                  onClick={() => openDialog(app, `member ${player}`)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {managed && <MemberDialog {...props} member={managed} />}
    </section>
  );
}

function DeadlineDialog({ app, league, refresh }: LeagueProps) {
  const ended = league.phase === LeaguePhase.ENDED;
  const [deadline, setDeadline] = useState(ended ? "" : localTime(league.deadlineUnix));
  const { busy, problem, submit } = useAction();
  const save = async () => {
    await changeLeague(app, league, {
      $case: ended ? "nextRoundDeadlineUnix" : "deadlineUnix",
      value: deadlineOf(deadline),
    });
    app.navigation.closeAll();
    refresh();
  };
  return (
    <Dialog app={app} title={ended ? `Round ${league.round + 1}` : "The deadline"}>
      <form onSubmit={submit(save)}>
        {ended && (
          <p>It starts with the same people and their bots. The final table of round {league.round} is kept.</p>
        )}
        <DeadlineField value={deadline} onInput={setDeadline} />
        <Problem text={problem} />
        <Button label={ended ? "Start the round" : "Save"} look="primary" busy={busy} />
      </form>
    </Dialog>
  );
}

export function OwnerTools(props: LeagueProps) {
  const { app, league } = props;
  const { code, name, phase, members } = league;
  const { busy, problem, run } = useAction();
  const download = async () => {
    const scripts = [];
    for (const { player, name } of members.filter(({ version }) => version > 0)) {
      const pause = new Promise((resolve) => setTimeout(resolve, SCRIPT_PERIOD_MS));
      const { source } = await query(app.session, { $case: "getBot", value: { league: code, player } }, "bot");
      scripts.push({ name, source });
      await pause;
    }
    if (scripts.length === 0) throw new Error("Nobody has handed in a script yet.");
    saveFile(`${name} scripts`, "zip", scriptsZip(name, scripts));
  };
  const final = finalTableOf(league);
  const dialog = dialogOf(app);
  return (
    <section class="card owner-tools" aria-label="Owner's tools">
      <ShortCode label="League code" code={code} />
      {phase === LeaguePhase.OPEN && (
        <>
          <Button
            label={league.deadlineUnix > 0 ? "Change the deadline" : "Set a deadline"}
            icon="sliders"
            onClick={() => openDialog(app, "deadline")}
          />
          <Button label="End the round now" icon="stop" onClick={() => openDialog(app, "end")} />
        </>
      )}
      {phase === LeaguePhase.ENDED && (
        <Button label="Start the next round" look="primary" onClick={() => openDialog(app, "deadline")} />
      )}
      <Button label="Download the scripts" icon="save" busy={busy} onClick={() => run(download)} />
      <Problem text={problem} />
      {final && (
        <>
          <small>To play a round robin of the scripts on your own computer:</small>
          <CopyField label="The command" text={matchCommand(league, final)} />
        </>
      )}
      <Button label="Delete the league" icon="bin" look="danger" onClick={() => openDialog(app, "delete")} />
      {dialog === "deadline" && <DeadlineDialog {...props} />}
      {dialog === "end" && (
        <Confirm
          {...props}
          title="End the round now?"
          label="End the round"
          action={{ $case: "deadlineUnix", value: LONG_AGO_UNIX }}
        >
          Nobody can hand in after this. Every bot plays every other, and that table is final.
        </Confirm>
      )}
      {dialog === "delete" && (
        <Confirm
          {...props}
          title={`Delete ${name}?`}
          label="Delete the league"
          action={{ $case: "delete", value: true }}
        >
          Its tables and games are gone for good. Everyone keeps their own scripts.
        </Confirm>
      )}
    </section>
  );
}
