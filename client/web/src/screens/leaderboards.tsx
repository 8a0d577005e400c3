import type { App } from "../app/app";
import type { Leaderboard, Standing } from "../protocol/messages";
import { Button, Select } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAnswer } from "../widgets/hooks";

const ROWS = 50;
export const KEEPS_NOTHING = "This server keeps no scores or replays.";

function Table({ app, board }: { app: App; board: Leaderboard }) {
  const { standings, own } = board;
  const rows = own && own.rank > (standings.at(-1)?.rank ?? 0) ? [...standings, own] : standings;
  const rated = rows.some(({ wins, rating }) => wins > 0 || rating > 0);
  const watch = ({ replay }: Standing) => app.navigation.push({ kind: "replay", id: replay });
  return (
    <table>
      <thead>
        <tr>
          <th>Rank</th>
          <th class="name">Name</th>
          <th>Best</th>
          <th class={rated ? "minor" : undefined}>Games</th>
          {rated && <th class="minor">Wins</th>}
          {rated && <th>Rating</th>}
          <th>
            <span class="unseen">Replay</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.rank} aria-current={row.rank === own?.rank}>
            <td>{row.rank}</td>
            <td class="name">{row.name}</td>
            <td class="points">{row.best}</td>
            <td class={rated ? "minor" : undefined}>{row.games}</td>
            {rated && <td class="minor">{row.wins || "-"}</td>}
            {rated && <td>{row.rating || "-"}</td>}
            <td>
              {row.replay > 0 && (
                <Button label={`Replay of ${row.name}`} icon="play" look="icon" onClick={() => watch(row)} />
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Leaderboards({ app, mode, bots }: { app: App; mode: string; bots: boolean }) {
  const { welcome } = app.session;
  const { answer, problem } = useAnswer(app.session, { $case: "getLeaderboard", value: { mode, bots, limit: ROWS } });
  const board = answer?.$case === "leaderboard" ? answer.value : undefined;
  const note = problem ?? (board ? "No scores yet." : "Asking the server...");
  return (
    <Dialog app={app} title="Leaderboards" wide>
      <div class="filters">
        <Select
          label="Mode"
          value={mode}
          choices={welcome?.modes.map(({ name }) => [name, name]) ?? []}
          onChange={(chosen) => app.navigation.update({ kind: "leaderboard", mode: chosen, bots })}
        />
        <Select
          label="Players"
          value={bots}
          choices={[
            [false, "people"],
            [true, "bots"],
          ]}
          onChange={(chosen) => app.navigation.update({ kind: "leaderboard", mode, bots: chosen })}
        />
      </div>
      {board?.standings.length ? (
        <Table app={app} board={board} />
      ) : (
        <p class="note">{welcome?.stores === false ? KEEPS_NOTHING : note}</p>
      )}
    </Dialog>
  );
}
