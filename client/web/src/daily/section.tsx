// The page of the daily course: the next run, a friend's challenge, the table, and past days.
import { useEffect, useState } from "preact/hooks";
import type { App } from "../app/app";
import { countOf, runsLeft } from "../app/narration";
import { ordinal } from "../app/results";
import type { Daily, Leaderboard } from "../protocol/messages";
import { ScoreTable } from "../screens/score_table";
import { ShareRun } from "../screens/share";
import { Button, Problem, Switch } from "../widgets/controls";
import { useAction, useAnswer } from "../widgets/hooks";
import { ModePicture } from "../widgets/pictures";
import type { Ghost } from "./ghost";
import { fetchGhost } from "./ghost_race";

const ROWS = 50;
const REFRESH_MS = 15_000;
const ATTEMPTS = [1, 2, 3];
const DAY: Intl.DateTimeFormatOptions = { weekday: "long", month: "long", day: "numeric", timeZone: "UTC" };

const dayName = (day: string) => new Date(day).toLocaleDateString(undefined, DAY);

function useBoard(app: App, mode: string, bots: boolean) {
  const { answer, problem } = useAnswer(
    app.session,
    { $case: "getLeaderboard", value: { mode, bots, limit: ROWS } },
    REFRESH_MS,
  );
  return { board: answer?.$case === "leaderboard" ? answer.value : undefined, problem };
}

/** `id` is the link's, as text. */
function Challenge({ app, id, today }: { app: App; id: string; today: string }) {
  const { session, profile } = app;
  const [ghost, setGhost] = useState<Ghost | "lost">();
  useEffect(() => {
    if (!/^\d{1,18}$/.test(id)) return setGhost("lost");
    profile.challenge = BigInt(id);
    fetchGhost(session, BigInt(id)).then(setGhost, () => setGhost("lost"));
  }, [session, profile, id]);
  if (!ghost) return null;
  if (ghost === "lost" || !ghost.day)
    return (
      <p class="challenge">That link is damaged, or its run is no longer kept. You can still run today's course.</p>
    );
  return (
    <div class="challenge">
      <p>
        <b>
          <bdi>{ghost.name}</bdi> scored {ghost.score}
        </b>
        {ghost.day === today ? ". Their ghost runs beside you." : ` on ${dayName(ghost.day)}. Today has a new course.`}
      </p>
      {ghost.day !== today && (
        <Button
          label="Watch that run"
          look="quiet"
          onClick={() => app.navigation.push({ kind: "replay", id: BigInt(id) })}
        />
      )}
    </div>
  );
}

function Figures({ board: { own }, daily }: { board: Leaderboard; daily: Daily }) {
  const figures = {
    "Your best": own?.best || "-",
    Place: own?.rank ? ordinal(own.rank) : "-",
    Streak: countOf(daily.streak, "day"),
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="attempts">
        {ATTEMPTS.map((number) => (
          <i key={number} class={number <= daily.attemptsLeft ? "left" : undefined} />
        ))}
        {runsLeft(daily)}
      </p>
    </>
  );
}

function Table({ app, day, today }: { app: App; day: string; today: string }) {
  const [bots, setBots] = useState(false);
  const { board, problem } = useBoard(app, `daily:${day}`, bots);
  return (
    <section class="card day-table">
      <h2>{day === today ? "Today's table" : dayName(day)}</h2>
      {board?.standings.length ? (
        <ScoreTable app={app} board={board} />
      ) : (
        <p class="note empty">{problem ?? (board ? "Nobody has scored yet." : "Asking the server...")}</p>
      )}
      <Switch label="Show the bots" on={bots} onChange={setBots} />
    </section>
  );
}

function PastDays({ daily, shown, onShow }: { daily: Daily; shown: string; onShow: (day: string) => void }) {
  if (daily.earlier.length === 0) return null;
  return (
    <section class="card past-days">
      <h2>Past days</h2>
      <ul class="records">
        {daily.earlier.map(({ day, winner, best, ownBest }) => (
          <li key={day}>
            <button type="button" aria-pressed={day === shown} onClick={() => onShow(day === shown ? "" : day)}>
              <span>
                {dayName(day)}
                <small>
                  <bdi>{winner}</bdi> won with {best}
                </small>
              </span>
              {ownBest > 0 && <b class="points">You: {ownBest}</b>}
            </button>
          </li>
        ))}
      </ul>
      {shown && <Button label="Back to today" look="quiet" onClick={() => onShow("")} />}
    </section>
  );
}

export function Section({ app, path }: { app: App; path: string }) {
  const { navigation } = app;
  const { busy, problem, run } = useAction();
  const [day, setDay] = useState("");
  const { board } = useBoard(app, "daily", false);
  const daily = board?.daily;
  const ghost = new URL(path, navigation.root).searchParams.get("ghost");
  const practice = app.session.welcome?.stores === false || daily?.attemptsLeft === 0;
  const hours = daily && `${Math.floor(daily.secondsLeft / 3600)} h ${Math.floor(daily.secondsLeft / 60) % 60} min`;
  return (
    <main class="daily">
      <header>
        <Button label="Title screen" icon="back" look="icon" onClick={() => navigation.push({ kind: "home" })} />
        <h1>
          Daily course <small>{daily && dayName(daily.today)}</small>
        </h1>
        <ModePicture name="daily" />
      </header>
      <section class="card next-run">
        {daily && ghost !== null && <Challenge app={app} id={ghost} today={daily.today} />}
        {board && daily && <Figures board={board} daily={daily} />}
        <Problem text={problem} />
        <Button
          label={daily?.unfinished ? "Finish your run" : practice ? "Practise" : "Run the course"}
          icon="play"
          look="primary"
          busy={busy}
          onClick={() => run(() => app.runDaily())}
        />
        {Boolean(board?.own?.best) && (
          <Button label="Share" icon="share" onClick={() => navigation.open({ kind: "section", name: "share" })} />
        )}
        <p class="note">
          Everyone gets the same course.{" "}
          {daily && `The best of your first three runs counts. A new one comes in ${hours}.`}
        </p>
      </section>
      {daily && <Table app={app} day={day || daily.today} today={daily.today} />}
      {daily && <PastDays daily={daily} shown={day} onShow={setDay} />}
      {board && navigation.page?.kind === "section" && <ShareRun app={app} board={board} />}
    </main>
  );
}
