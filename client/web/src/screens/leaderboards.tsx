import type { App } from "../app/app";
import { Switch } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAnswer } from "../widgets/hooks";
import { ModePicker } from "../widgets/mode_picker";
import { ScoreTable } from "./score_table";

const ROWS = 50;
export const KEEPS_NOTHING = "This server keeps no scores or replays.";

/** `mode` is a leaderboard's key. */
export function Leaderboards({ app, mode, bots }: { app: App; mode: string; bots: boolean }) {
  const { welcome } = app.session;
  const { answer, problem } = useAnswer(app.session, { $case: "getLeaderboard", value: { mode, bots, limit: ROWS } });
  const board = answer?.$case === "leaderboard" ? answer.value : undefined;
  const note = problem ?? (board ? "No scores yet. The top place is free!" : "Asking the server...");
  const names = [...(welcome?.modes.map(({ name }) => name) ?? []), "daily"];
  const show = (change: { mode?: string; bots?: boolean }) =>
    app.navigation.update({ kind: "leaderboard", mode, bots, ...change });
  return (
    <Dialog app={app} title={mode.startsWith("map:") ? "Best on this map" : "Leaderboards"} wide>
      <div class="board-picker">
        <ModePicker
          choices={names.map((name) => ({ name, mode: name, summary: "", royale: false }))}
          chosen={mode.split(":")[0] ?? ""}
          onChoose={({ name }) => show({ mode: name })}
        />
      </div>
      {board?.standings.length ? (
        <ScoreTable app={app} board={board} />
      ) : (
        <p class="note empty">{welcome?.stores === false ? KEEPS_NOTHING : note}</p>
      )}
      <Switch label="Show the bots" help="People and bots rank apart" on={bots} onChange={(on) => show({ bots: on })} />
    </Dialog>
  );
}
