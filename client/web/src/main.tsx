// Starts the client, and connects it to the browser's events.
import { render } from "preact";
import { App } from "./app/app";
import { keepScreenAwake, toggleFullScreen } from "./app/device";
import { listenToInput } from "./input/dispatch";
import { Root } from "./screens/root";
import { unlockSound } from "./sound/speaker";

// The page's own links are relative to an address that is about to change.
for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel=icon], link[rel=manifest]")) {
  link.setAttribute("href", link.href);
}

// This script is in assets/, under whatever path a proxy has put the server.
const app = new App(new URL("..", import.meta.url));

let renderDue = false;
function renderScreens(): void {
  renderDue = false;
  render(<Root app={app} />, document.body);
  const room = app.game?.view.room.name;
  const title = room ? `${room} - Snakepit` : "Snakepit";
  if (document.title !== title) document.title = title;
  keepScreenAwake(app.game !== undefined && !document.hidden);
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
