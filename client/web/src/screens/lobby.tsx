import type { App } from "../app/app";
import type { LiveGame } from "../app/live_game";
import { PlayerKind } from "../protocol/messages";
import { Button } from "../widgets/controls";
import { Members } from "./members";
import { RenameOffer } from "./names";
import { InviteLink } from "./room_menu";

/** A held room before its match: who is here, and how others get here. */
export function Lobby({ app, game }: { app: App; game: LiveGame }) {
  const { view, session } = game;
  const players = view.room.members.filter(({ kind }) => kind !== PlayerKind.HOUSE);
  const own = view.member(session.seat);
  return (
    <section class="lobby card" aria-labelledby="lobby-title">
      <header>
        <h2 id="lobby-title">Waiting for everyone</h2>
        <p role="status">
          {players.filter(({ ready }) => ready).length} of {players.length} ready
        </p>
      </header>
      <div class="lobby-body">
        <InviteLink app={app} />
        <div>
          <RenameOffer app={app} />
          <Members game={game} />
        </div>
      </div>
      <footer>
        {own && (
          <Button
            label={own.ready ? "You are ready" : "I am ready"}
            icon={own.ready ? "check" : undefined}
            look={own.ready ? "plain" : "primary"}
            shortcut="Enter"
            onClick={() => app.command("accept")}
          />
        )}
        {session.isHost && <Button label="Start now" shortcut="G" onClick={() => app.command("start")} />}
      </footer>
    </section>
  );
}
