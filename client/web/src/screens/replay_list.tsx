import type { App } from "../app/app";
import { MAX_REPLAY_BYTES } from "../replay/replay_player";
import { teamName } from "../view/looks";
import { FileButton, Problem, Switch } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction, useAnswer } from "../widgets/hooks";
import { ModePicture } from "../widgets/pictures";
import { KEEPS_NOTHING } from "./leaderboards";

const WHEN: Intl.DateTimeFormatOptions = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

export function ReplayList({ app, room, own }: { app: App; room: string; own: boolean }) {
  const { welcome, identity } = app.session;
  const { answer, problem } = useAnswer(app.session, { $case: "listReplays", value: { room, own } });
  const replays = answer?.$case === "replays" ? answer.value.replays : undefined;
  const note = problem ?? (replays ? "None yet. Each round and each high score leaves one." : "Asking the server...");
  const opening = useAction();
  const open = async (file: File) => {
    if (file.size > MAX_REPLAY_BYTES) throw new Error(`That file is over the limit of ${MAX_REPLAY_BYTES >> 20} MiB.`);
    app.router.playFile(new Uint8Array(await file.arrayBuffer()));
  };
  return (
    <Dialog app={app} title={room ? `Replays of ${room}` : "Replays"} wide>
      {identity.name && (
        <Switch
          label="Only mine"
          on={own}
          onChange={(on) => app.navigation.update({ kind: "replays", room, own: on })}
        />
      )}
      <FileButton label="Open a replay file..." onFile={(file) => opening.run(() => open(file))} />
      <Problem text={opening.problem} />
      {!replays?.length && <p class="note">{welcome?.stores === false ? KEEPS_NOTHING : note}</p>}
      <ul class="records">
        {replays?.map(({ id, mode, player, score, team, room, privateRoom, endedUnix }) => (
          <li key={id} class={player && player === identity.name ? "yours" : undefined}>
            <button type="button" onClick={() => app.navigation.push({ kind: "replay", id })}>
              <ModePicture name={mode} />
              <span>
                <bdi>{team > 0 ? `${teamName(team)} team` : player || "(no winner)"}</bdi>
                <small>
                  {new Date(Number(endedUnix) * 1000).toLocaleString(undefined, WHEN)} · {mode} · <bdi>{room}</bdi>
                  {privateRoom && " · private"}
                </small>
              </span>
              <b class="points">{score}</b>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
