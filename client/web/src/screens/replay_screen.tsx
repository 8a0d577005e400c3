// A replay: the board, with a bar to seek.
import type { App } from "../app/app";
import { alertOf, bannerOf, factsOf, minutesAndSeconds } from "../app/narration";
import { type ReplayGame, SPEEDS } from "../app/replay_game";
import type { ReplayPlayer } from "../replay/replay_player";
import { Button, Select } from "../widgets/controls";
import { Board } from "./board";
import { AlertLine, Announcer, BannerCard, Feed, Heading, KeyHints, Score, SoundButton, Standings } from "./hud";

const HINTS: [string, string][] = [
  ["Space", "pause"],
  ["← →", "seek"],
  [", .", "step"],
  ["↑ ↓", "speed"],
  ["Tab", "follow"],
  ["Esc", "back"],
];

function save({ bytes, info }: ReplayPlayer): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  link.download = `${`${info.mode} ${info.player} ${info.score}`.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.snakepit`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function Transport({ app, player }: { app: App; player: ReplayPlayer }) {
  const time = `${minutesAndSeconds(player.positionMs)} / ${minutesAndSeconds(player.lengthMs)}`;
  const [label, icon] = player.ended
    ? (["Restart", "restart"] as const)
    : player.paused
      ? (["Play", "play"] as const)
      : (["Pause", "pause"] as const);
  const setSpeed = (speed: number) => {
    player.speed = speed;
    app.onChange();
  };
  return (
    <div class="transport">
      <Button label={label} icon={icon} look="icon" onClick={() => app.command("pause")} />
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={time}
        max={player.lengthMs}
        value={player.positionMs}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
      />
      <time>{time}</time>
      <Select
        label="Speed"
        value={player.speed}
        choices={SPEEDS.map((speed) => [speed, `${speed}×`])}
        onChange={setSpeed}
      />
    </div>
  );
}

export function ReplayScreen({ app, game }: { app: App; game: ReplayGame }) {
  const { view, viewer, player } = game;
  const { route } = app.navigation;
  const banner = bannerOf(view, viewer);
  const alert = player.ended ? ({ kind: "plain", text: player.flaw || "The end" } as const) : alertOf(view, viewer);
  return (
    <main class="game replay">
      <header class="bar">
        <Button label="Back" icon="back" look="icon" onClick={() => app.navigation.back()} />
        <Heading title={`Replay: ${view.room.name}`} facts={factsOf(view)} />
        <span class="tools">
          <SoundButton app={app} />
          <Button label="Follow another snake" icon="eye" look="icon" onClick={() => app.command("follow")} />
          <Button label="Save as a file" icon="save" look="icon" onClick={() => save(player)} />
          {route.kind === "replay" && route.id !== undefined && (
            <Button label="Share" icon="share" look="icon" onClick={() => app.navigation.open({ kind: "invite" })} />
          )}
        </span>
      </header>
      <Board app={app} game={game}>
        {banner ? <BannerCard game={game} banner={banner} /> : alert && <AlertLine alert={alert} />}
      </Board>
      <Transport app={app} player={player} />
      <Score game={game} />
      <Standings game={game} />
      <Feed game={game} />
      <KeyHints hints={HINTS} />
      <Announcer banner={banner} alert={alert} />
    </main>
  );
}
