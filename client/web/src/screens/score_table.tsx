// A leaderboard: a podium for the first three, and a list of the rest.
import { useState } from "preact/hooks";
import type { App } from "../app/app";
import { countOf } from "../app/narration";
import { ordinal } from "../app/results";
import type { Leaderboard, Standing } from "../protocol/messages";
import { numberedLook } from "../view/looks";
import { Button, Problem, Row, Select } from "../widgets/controls";
import { useAction } from "../widgets/hooks";
import { Swatch } from "../widgets/pictures";

const PODIUM_PLACES = 3;

function recordOf({ games, wins, rating }: Standing, noun: string): string {
  const parts = [games > 0 && countOf(games, noun), wins > 0 && countOf(wins, "win"), rating > 0 && `rating ${rating}`];
  return parts.filter(Boolean).join(" · ");
}

function ReportName({ app, names }: { app: App; names: string[] }) {
  const [chosen, setChosen] = useState("");
  const { busy, problem, run } = useAction();
  const report = async () => {
    if (app.session.identity.name === "") await app.applyTypedName();
    await app.session.query({ $case: "report", value: { name: chosen } });
    setChosen("");
  };
  const choices = names.map((name): [string, string] => [name, name]);
  return (
    <details class="report-name">
      <summary>Report a name</summary>
      <Row label="Offensive name">
        <Select value={chosen} choices={[["", "Choose a name"], ...choices]} onChange={setChosen} />
      </Row>
      {names.includes(chosen) && <Button label="Report" busy={busy} onClick={() => run(report)} />}
      <Problem text={problem} />
    </details>
  );
}

export function ScoreTable({ app, board }: { app: App; board: Leaderboard }) {
  const { standings, own } = board;
  const rows = own && own.rank > (standings.at(-1)?.rank ?? 0) ? [...standings, own] : standings;
  const others = standings.filter(({ rank }) => rank !== own?.rank).map(({ name }) => name);
  const noun = board.daily ? "run" : "game";
  const replay = ({ name, replay: id }: Standing) =>
    id > 0 && (
      <Button
        label={`Replay of ${name}`}
        icon="play"
        look="icon"
        onClick={() => app.navigation.push({ kind: "replay", id })}
      />
    );
  return (
    <div class="score-table">
      <ol class="podium" aria-label="Podium">
        {rows.slice(0, PODIUM_PLACES).map((row) => (
          <li key={row.rank} value={row.rank} aria-current={row.rank === own?.rank}>
            <p>
              <Swatch look={numberedLook(row.rank - 1)} own={row.rank === own?.rank} large />
              <bdi class="name">{row.name}</bdi>
            </p>
            <div>
              <small>{ordinal(row.rank)}</small>
              <b>{row.best}</b>
              <small>{recordOf(row, noun)}</small>
              {replay(row)}
            </div>
          </li>
        ))}
      </ol>
      <ol class="ranking">
        {rows.slice(PODIUM_PLACES).map((row) => (
          <li key={row.rank} value={row.rank} aria-current={row.rank === own?.rank}>
            <span class="place">{ordinal(row.rank)}</span>
            <p>
              <bdi class="name">{row.name}</bdi>
              <small>{recordOf(row, noun)}</small>
            </p>
            <b class="points">{row.best}</b>
            {replay(row)}
          </li>
        ))}
      </ol>
      {others.length > 0 && <ReportName app={app} names={others} />}
    </div>
  );
}
