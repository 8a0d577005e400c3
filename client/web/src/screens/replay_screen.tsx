// A replay: the board, with a bar to seek.
import { saveFile } from "../app/device";
import { alertOf, bannerOf, factsOf, gameName, minutesAndSeconds } from "../app/narration";
import { type ReplayGame, SPEEDS } from "../app/replay_game";
import { Button, Select } from "../widgets/controls";
import { Board } from "./board";
import { Announcer, Feed, Heading, KeyHints, Score, SoundButton, Standings } from "./hud";
import { BotOutput, contestResult, ExitMarks } from "./replay_notes";

const HINTS: [string, string][] = [
  ["Space", "pause"],
  ["← →", "seek"],
  [", .", "step"],
  ["↑ ↓", "speed"],
  ["Tab", "follow"],
  ["Esc", "back"],
];

/** Ticks are for a bot's author, whose bot's output names them. */
export function Transport({ game, ticks = true }: { game: ReplayGame; ticks?: boolean }) {
  const { player } = game;
  const time = `${minutesAndSeconds(player.positionMs)} / ${minutesAndSeconds(player.lengthMs)}`;
  const [label, icon] = player.ended
    ? (["Restart", "restart"] as const)
    : player.paused
      ? (["Play", "play"] as const)
      : (["Pause", "pause"] as const);
  const setSpeed = (speed: number) => {
    player.speed = speed;
    game.onChange();
  };
  return (
    <div class="transport">
      <Button label={label} icon={icon} look="icon" onClick={() => game.command("pause")} />
      <Button label="Step back" icon="stepBack" look="icon" onClick={() => game.command("stepBack")} />
      <Button label="Step on" icon="stepForward" look="icon" onClick={() => game.command("stepForward")} />
      <span class="seek">
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={time}
          max={player.lengthMs}
          value={player.positionMs}
          onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
        />
        <ExitMarks player={player} />
      </span>
      <span class="position">
        {ticks && <b>Tick {player.view.tick}</b>}
        <time>{time}</time>
      </span>
      <Select
        label="Speed"
        value={player.speed}
        choices={SPEEDS.map((speed) => [speed, `${speed}×`])}
        onChange={setSpeed}
      />
    </div>
  );
}

/** Only a contest's replay is given a `title`. */
export function ReplayScreen(props: { game: ReplayGame; title?: string; onBack: () => void; onShare?: () => void }) {
  const { game, title, onBack, onShare } = props;
  const { view, viewer, player } = game;
  const { info } = player;
  // A result is one line above the board, so that the last position stays in sight.
  const result = contestResult(player) ?? bannerOf(view, viewer)?.headline;
  const text = player.ended ? player.flaw || result || "The end" : result;
  const alert = text ? ({ kind: "plain", text } as const) : alertOf(view, viewer);
  const save = () => saveFile(`${info.mode} ${info.player} ${info.score}`, "snakepit", player.bytes);
  return (
    <main class={`game replay ${player.hasBotOutput ? "with-output" : ""}`}>
      <header class="bar">
        <Button label="Back" icon="back" look="icon" onClick={onBack} />
        <Heading
          title={title ?? `Replay: ${info.player && `${info.player} in `}${gameName(view)}`}
          facts={factsOf(view).filter((fact) => title || fact !== view.settings.mode)}
        />
        <span class="tools">
          <SoundButton game={game} />
          <Button label="Follow another snake" icon="eye" look="icon" onClick={() => game.command("follow")} />
          <Button label="Save as a file" icon="save" look="icon" onClick={save} />
          {onShare && <Button label="Share" icon="share" look="icon" onClick={onShare} />}
        </span>
      </header>
      <p class="caption">{alert?.text}</p>
      <Board game={game} />
      <Transport game={game} ticks={title !== undefined || player.hasBotOutput} />
      <Score game={game} />
      <Standings game={game} />
      <Feed game={game} />
      {player.hasBotOutput && <BotOutput game={game} />}
      <KeyHints hints={HINTS} />
      <Announcer alert={alert} />
    </main>
  );
}
