// The menus of a room.
import type { App } from "../app/app";
import { pathOf } from "../app/links";
import type { LiveGame } from "../app/live_game";
import type { Page } from "../app/navigation";
import type { Command } from "../input/commands";
import { Activity } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { Dialog } from "../widgets/dialog";
import type { IconName } from "../widgets/icon";
import { SharedLink } from "../widgets/sharing";
import { Members } from "./members";

export function RoomMenu({ app, game }: { app: App; game: LiveGame }) {
  const { navigation, session } = app;
  const { room, settings } = game.view;
  const link = (label: string, icon: IconName, page: Page) => (
    <Button label={label} icon={icon} onClick={() => navigation.open(page)} />
  );
  const order = (label: string, icon: IconName, command: Command) => {
    const act = () => {
      game.command(command);
      navigation.closeAll();
    };
    return <Button label={label} icon={icon} onClick={act} />;
  };
  return (
    <Dialog app={app} title={room.name}>
      <Button label="Back to the game" look="primary" autofocus onClick={() => navigation.closeAll()} />
      <nav aria-label="Room">
        {link("Invite friends", "invite", { kind: "invite" })}
        {session.isHost && room.activity === Activity.WAITING && order("Start now", "play", "start")}
        {session.isHost && room.activity === Activity.RUNNING && order("Pause", "pause", "pause")}
        {session.isHost && link("Change the game", "restart", { kind: "configure" })}
        {link("Leaderboards", "trophy", { kind: "leaderboard", mode: settings.mode, bots: false })}
        {link("How to play", "help", { kind: "help" })}
        {link("Settings", "sliders", { kind: "settings" })}
        {link("Change name", "person", { kind: "name" })}
        <Button label="Leave the room" icon="door" onClick={() => app.leave()} />
      </nav>
      <h3>Players</h3>
      <Members game={game} kickable={session.isHost} />
    </Dialog>
  );
}

/** The link to the room or the replay on screen. */
export function InviteLink({ app }: { app: App }) {
  const { route } = app.navigation;
  return (
    <SharedLink label="Link" link={app.linkTo(pathOf(route.kind === "room" ? { ...route, watch: false } : route))} />
  );
}

export function Invite({ app }: { app: App }) {
  const replay = app.navigation.route.kind === "replay";
  return (
    <Dialog app={app} title={replay ? "Share this replay" : "Invite friends"}>
      <p class="note">They scan the code or open the link. There is nothing to install.</p>
      <InviteLink app={app} />
    </Dialog>
  );
}
