import type { App } from "../app/app";
import { pathOf } from "../app/links";
import { Dialog } from "../widgets/dialog";
import { Icon } from "../widgets/icon";
import { SharedLink, ShortCode } from "../widgets/sharing";

/** The link to the room or the replay on screen. */
export function InviteLink({ app }: { app: App }) {
  const { route } = app.navigation;
  return (
    <SharedLink app={app} label="Link" link={app.roomLink("player")}>
      {route.kind === "room" && <ShortCode label="Room code" code={app.session.code} />}
      {route.kind === "room" && (
        <a
          class="button quiet"
          href={app.navigation.root.href + pathOf({ ...route, role: "screen" })}
          target="_blank"
          rel="noopener"
        >
          <Icon name="screen" /> Open the big screen
        </a>
      )}
    </SharedLink>
  );
}

export function Invite({ app }: { app: App }) {
  const replay = app.navigation.route.kind === "replay";
  return (
    <Dialog app={app} title={replay ? "Share this replay" : "Invite friends"}>
      <p class="note">
        They scan this or open the link{replay ? "" : ', or type the code under "Join a room"'}. There is nothing to
        install.
      </p>
      <InviteLink app={app} />
    </Dialog>
  );
}
