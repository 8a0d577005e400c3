import type { App } from "../app/app";
import { isChosenName } from "../app/links";
import type { ReplayInfo } from "../protocol/messages";
import { MAX_REPLAY_BYTES } from "../replay/replay_player";
import { teamName } from "../view/looks";
import { FileButton, Problem, Switch } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import { useAction, useAnswer } from "../widgets/hooks";
import { ModePicture } from "../widgets/pictures";
import { KEEPS_NOTHING } from "./leaderboards";

const WHEN: Intl.DateTimeFormatOptions = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

function headlineOf({ player, team, round, mode, daily }: ReplayInfo): string {
  if (daily) return `${player} runs the daily course`;
  if (team > 0) return `${teamName(team)} team wins in ${mode}`;
  return !player ? `A draw in ${mode}` : round ? `${player}'s round of ${mode}` : `${player} in ${mode}`;
}

function placeOf({ room, mode, privateRoom }: ReplayInfo): string {
  return isChosenName(room, mode) ? ` · ${room}${privateRoom ? " · private" : ""}` : "";
}

export function ReplayList({ app, room, own }: { app: App; room: string; own: boolean }) {
  const { welcome, identity } = app.session;
  const { answer, problem } = useAnswer(app.session, { $case: "listReplays", value: { room, own } });
  const replays = answer?.$case === "replays" ? answer.value.replays : undefined;
  const note = problem ?? (replays ? "None yet. Each round and each high score leaves one." : "Asking the server...");
  const opening = useAction();
  const open = async (file: File) => {
    if (file.size > MAX_REPLAY_BYTES) throw new Error(`That file is over the limit of ${MAX_REPLAY_BYTES >> 20} MiB.`);
    await app.router.playFile(new Uint8Array(await file.arrayBuffer()));
  };
  return (
    <Dialog app={app} title={room ? "Replays of this room" : "Replays"} wide>
      {identity.name && (
        <Switch
          label="Only mine"
          on={own}
          onChange={(on) => app.navigation.update({ kind: "replays", room, own: on })}
        />
      )}
      {!replays?.length && <p class="note empty">{welcome?.stores === false ? KEEPS_NOTHING : note}</p>}
      <ul class="records">
        {replays?.map((info) => (
          <li key={info.id} class={info.player && info.player === identity.name ? "yours" : undefined}>
            <button type="button" onClick={() => app.navigation.push({ kind: "replay", id: info.id })}>
              <ModePicture name={info.daily ? "daily" : info.mode} />
              <span>
                <bdi>{headlineOf(info)}</bdi>
                <small>
                  {new Date(Number(info.endedUnix) * 1000).toLocaleString(undefined, WHEN)}
                  <bdi>{placeOf(info)}</bdi>
                </small>
              </span>
              <b class="points">{info.score}</b>
            </button>
          </li>
        ))}
      </ul>
      <Problem text={opening.problem} />
      <FileButton label="Open a replay file..." onFile={(file) => opening.run(() => open(file))} />
    </Dialog>
  );
}
