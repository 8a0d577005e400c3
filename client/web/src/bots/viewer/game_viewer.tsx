// A bot's game as a part of a page: the board, the bar to seek, and what the bot printed.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Command } from "../../input/commands";
import { onGameKey } from "../../input/dispatch";
import type { ReplayPlayer } from "../../replay/replay_player";
import { Board } from "../../screens/board";
import { Transport } from "../../screens/replay_screen";
import { Button } from "../../widgets/controls";
import { Swatch } from "../../widgets/pictures";
import type { BotReplay } from "./bot_replay";

const MAX_TICKS_OF_PRINTS = 30;
// In a game this short, an arrow key is more use as a step than as a jump.
const COMMANDS: Partial<Record<Command, Command>> = {
  left: "stepBack",
  right: "stepForward",
  stepBack: "stepBack",
  stepForward: "stepForward",
  up: "up",
  down: "down",
  accept: "accept",
  pause: "pause",
  again: "again",
};

/** The latest ticks with prints, up to the one on show. */
function printsOf(player: ReplayPlayer): { tick: number; text: string }[] {
  const { tick } = player.view;
  const prints = [];
  for (let before = 0; before <= tick && prints.length < MAX_TICKS_OF_PRINTS; before++) {
    const text = player.botOutputs(before)[0]?.text.trimEnd();
    if (text !== undefined) prints.unshift({ tick: tick - before, text });
  }
  return prints;
}

export function Prints({ game }: { game: BotReplay }) {
  const log = useRef<HTMLElement>(null);
  const prints = printsOf(game.player);
  const last = prints.at(-1);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows the last line.
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [game, last?.tick]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section ref={log} class="prints" aria-label="Prints" tabIndex={0}>
      {prints.length === 0 && <p class="note">What your bot writes with print(...) appears here, tick by tick.</p>}
      {prints.map(({ tick, text }) => (
        <div key={tick} aria-current={tick === game.view.tick}>
          <span>Tick {tick}</span>
          <pre>{text}</pre>
        </div>
      ))}
    </section>
  );
}

export function Snakes({ game }: { game: BotReplay }) {
  const { view } = game;
  return (
    <ul class="snakes" aria-label="Snakes">
      {view.room.members.map(({ seat, name }) => {
        const snake = view.snake(seat);
        const length = snake?.body.length ? snake.status.cells + snake.status.growing : 0;
        return (
          <li key={seat} class={length > 0 ? undefined : "out"}>
            <Swatch look={view.lookOf(seat)} />
            <bdi>{name}</bdi>
            {length > 0 && <small title="Length">{length}</small>}
          </li>
        );
      })}
    </ul>
  );
}

export function ExitButton({ game }: { game: BotReplay }) {
  const { exit } = game;
  if (!exit) return null;
  const label = exit.forfeit ? "Tick of the error" : "Tick before the death";
  return <Button label={label} icon="stepBack" onClick={() => game.showTickBeforeExit()} />;
}

/** `children` are drawn over the board, and `tools` beside it. */
export function GameViewer(props: { game: BotReplay; tools?: ComponentChildren; children?: ComponentChildren }) {
  const { game, tools, children } = props;
  const onKey = (event: KeyboardEvent) => {
    if (event.target instanceof HTMLSelectElement) return;
    // A held key goes on stepping, and a button keeps the focus.
    const step = { ArrowLeft: "stepBack" as const, ArrowRight: "stepForward" as const }[event.key];
    if (step && !event.altKey && !event.metaKey) {
      game.command(step);
      event.preventDefault();
    } else if (event.target === event.currentTarget && event.key !== "Tab") {
      onGameKey(event, (command) => {
        const own = COMMANDS[command];
        return own !== undefined && game.command(own);
      });
    }
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the replay's keys.
    <section class="game-viewer" aria-label="Replay" tabIndex={0} onKeyDown={onKey}>
      <Snakes game={game} />
      <Board game={game}>{children}</Board>
      {tools}
      <Transport game={game} />
    </section>
  );
}
