// The menu of a room.
import type { App } from "../app/app";
import { isDailyRoom } from "../app/links";
import type { LiveGame } from "../app/live_game";
import { titleOf } from "../app/narration";
import type { Page } from "../app/navigation";
import type { Command } from "../input/commands";
import { Action } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import type { IconName } from "../widgets/icon";
import { keepMap } from "./section";

export function RoomMenu({ app, game }: { app: App; game: LiveGame }) {
  const { navigation } = app;
  const { room, settings } = game.view;
  const link = (label: string, icon: IconName, page: Page) => (
    <Button label={label} icon={icon} onClick={() => navigation.open(page)} />
  );
  const act = (label: string, icon: IconName, action: () => void) => {
    const onClick = () => {
      action();
      navigation.closeAll();
    };
    return <Button label={label} icon={icon} onClick={onClick} />;
  };
  // The command may open a menu of its own.
  const order = (label: string, icon: IconName, command: Command) => {
    const onClick = () => {
      navigation.closeAll();
      app.command(command);
    };
    return <Button label={label} icon={icon} onClick={onClick} />;
  };
  const hosting = [
    game.may(Action.START) && order("Start now", "play", "start"),
    game.may(Action.END_MATCH) && link("End match", "stop", { kind: "endMatch" }),
    game.may(Action.CONFIGURE) && link("Change the game", "restart", { kind: "configure" }),
    game.may(Action.MODERATE) && link("Host controls", "lock", { kind: "host" }),
  ];
  const leaderboard = room.leaderboard || settings.mode;
  return (
    <Dialog app={app} title={titleOf(game.view)}>
      <Button label="Back to the game" look="primary" autofocus onClick={() => navigation.closeAll()} />
      <div class="button-row">
        {!isDailyRoom(room.name) && link("Invite friends", "invite", { kind: "invite" })}
        {game.may(Action.PAUSE) && order("Pause", "pause", "pause")}
        <Button label="Leave the room" icon="door" look="danger" onClick={() => app.leave()} />
      </div>
      {hosting.some(Boolean) && (
        <section class="menu-group">
          <h3>As host</h3>
          <nav aria-label="As host">{hosting}</nav>
        </section>
      )}
      <nav class="small-links" aria-label="Room">
        {!room.daily && link("Players", "person", { kind: "players" })}
        {game.offers("look") && link("Colour and pattern", "palette", { kind: "look" })}
        {game.offers("chat") && !room.daily && link("Chat", "chat", { kind: "chat" })}
        {game.results && !game.resultsOpen && order("Results", "check", "results")}
        {room.onMap && act("Keep this map", "save", () => keepMap(app))}
        {link("Replays", "film", { kind: "replays", room: room.name, own: false })}
        {link("Leaderboards", "trophy", { kind: "leaderboard", mode: leaderboard, bots: false })}
      </nav>
      <nav class="text-links" aria-label="This device">
        {game.role === "player" && !room.daily && act("Use as a controller", "pad", () => app.setRole("controller"))}
        {game.role === "controller" && act("Show the board", "screen", () => app.setRole("player"))}
        {game.role === "player" &&
          !game.second &&
          settings.seats > 1 &&
          link("Add a second player", "plus", { kind: "second" })}
        {game.second && act("Remove the second player", "close", () => app.removeSecondPlayer())}
        {link("Change name", "person", { kind: "name" })}
        {link("Settings", "sliders", { kind: "settings" })}
        {link("How to play", "help", { kind: "help" })}
      </nav>
    </Dialog>
  );
}
