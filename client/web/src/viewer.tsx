// The replay viewer as one script with its styles inside, for a page that has no server, such as a contest's report.
import { render } from "preact";
import { Profile } from "./app/profile";
import { ReplayGame } from "./app/replay_game";
import { onGameKey } from "./input/dispatch";
import { ReplayPlayer } from "./replay/replay_player";
import { ReplayScreen } from "./screens/replay_screen";
import { unlockSound } from "./sound/speaker";

/** The client's CSS, which build.mjs fills in. */
declare const STYLE_SHEET: string;

declare global {
  /** open() covers the page until the viewer is closed. It throws if the bytes are not a replay. */
  var snakepitViewer: { open(bytes: Uint8Array, title: string): void };
}

const HOST_STYLE = ":host{all:initial;position:fixed;inset:0;z-index:2147483647;color-scheme:dark}";

const HISTORY_STATE = "snakepit-viewer";

let closeLast = () => {};

function open(bytes: Uint8Array, title: string): void {
  const player = new ReplayPlayer(bytes);
  closeLast();
  const opener = document.activeElement as HTMLElement | null;
  // A shadow root keeps the page's styles and the viewer's apart.
  const host = document.body.appendChild(document.createElement("snakepit-viewer"));
  const root = host.attachShadow({ mode: "open" });
  const style = HOST_STYLE + STYLE_SHEET.replaceAll(":root", ":host");
  const pageStyle = document.documentElement.style;
  const { overflow } = pageStyle;
  let frame = 0;

  const onKey = (event: KeyboardEvent) =>
    onGameKey(event, (command) => {
      if (command !== "back") return game.command(command);
      leave();
      return true;
    });
  // The viewer is an entry in the history, so that the browser's Back closes it and stays on the page.
  let leaving = false;
  const leave = () => {
    if (!leaving) history.back();
    leaving = true;
  };
  const close = () => {
    closeLast = () => {};
    cancelAnimationFrame(frame);
    removeEventListener("keydown", onKey);
    removeEventListener("popstate", close);
    render(null, root);
    host.remove();
    pageStyle.overflow = overflow;
    opener?.focus();
  };
  const redraw = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      render(
        [<style key="style">{style}</style>, <ReplayScreen key="screen" game={game} title={title} onBack={leave} />],
        root,
      );
    });
  };
  const game = new ReplayGame(player, new Profile(new URL(location.href)), redraw);

  closeLast = close;
  pageStyle.overflow = "hidden";
  opener?.blur();
  addEventListener("keydown", onKey);
  if (history.state !== HISTORY_STATE) history.pushState(HISTORY_STATE, "");
  addEventListener("popstate", close);
  unlockSound();
}

window.snakepitViewer = { open };
