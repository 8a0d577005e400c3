// Starts the client, and connects it to the browser's events.
import { render } from "preact";
import { App } from "./app/app";
import { keepScreenAwake, toggleFullScreen } from "./app/device";
import { titleOf } from "./app/narration";
import { Profile } from "./app/profile";
import { listenToInput } from "./input/dispatch";
import { Root } from "./screens/root";
import { fetchDevice } from "./session/device";
import { unlockSound } from "./sound/speaker";
import { allowTranslation } from "./widgets/translation";

// The page's own links are relative to an address that is about to change.
for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel=icon], link[rel=manifest]")) {
  link.setAttribute("href", link.href);
}

function run(app: App): void {
  let renderDue = false;
  function renderScreens(): void {
    renderDue = false;
    render(<Root app={app} />, document.body);
    const { route } = app.navigation;
    const section =
      route.kind === "section" && route.path.replace(/^(.)(\w*).*/, (_, first, rest) => first.toUpperCase() + rest);
    const subject = app.game ? titleOf(app.game.view) : section;
    const title = subject ? `${subject} - Snakepit` : "Snakepit";
    if (document.title !== title) document.title = title;
    keepScreenAwake((app.game !== undefined || location.search === "?screen") && !document.hidden);
  }
  app.onChange = () => {
    if (!renderDue) requestAnimationFrame(renderScreens);
    renderDue = true;
  };
  renderScreens();

  listenToInput({
    playing: () => app.game !== undefined && app.navigation.page === undefined,
    command(command, second) {
      if (command !== "fullScreen") return app.command(command, second);
      toggleFullScreen();
      return true;
    },
  });
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, unlockSound);
  document.addEventListener("visibilitychange", () => {
    app.followVisibility();
    renderScreens();
  });
  addEventListener("pagehide", () => app.disconnect());
  for (const event of ["pageshow", "online"]) addEventListener(event, () => app.followVisibility());
}

allowTranslation();
// This script is in assets/, under whatever path a proxy has put the server.
const root = new URL("..", import.meta.url);
const profile = new Profile(root);
// Only a browser that may have lost its player, or has yet to tell the server its token, waits for that.
const waitsForDevice = !profile.identity.player || !profile.device;
if (!waitsForDevice) run(new App(root, profile, false));
(globalThis.earlyDevice ?? Promise.resolve())
  // The early script's address is wrong under a room's name that has a slash.
  .then((device) => device ?? fetchDevice(root))
  .then((device) => {
    if (device) profile.device = device.token;
    if (waitsForDevice) run(new App(root, profile, device?.returning ?? false));
  });
