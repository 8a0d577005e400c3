// The buttons of the banner at the end of a life, a round or a daily run.
import type { App } from "../app/app";
import { DAILY_PAGE } from "../app/links";
import type { LiveGame } from "../app/live_game";
import { Button } from "../widgets/controls";
import { BackToMap } from "./back_to_map";
import { RenameOffer } from "./rename_offer";

async function watchAgain(app: App, game: LiveGame): Promise<void> {
  const replay = await game.lastReplay();
  if (!replay) throw new Error("No replay of that game is kept.");
  if (app.live === game) app.navigation.push({ kind: "replay", id: replay.id });
}

export function LastGameActions({ app, game }: { app: App; game: LiveGame }) {
  if (!game.lastGame) return null;
  const stores = game.session.welcome?.stores;
  const watch = () => watchAgain(app, game).catch((error: Error) => app.notice.show(error.message));
  return (
    <div class="button-row">
      {stores && <Button label="Replay" icon="film" onClick={watch} />}
      <Button label="Share" icon="share" onClick={() => app.navigation.open({ kind: "share" })} />
      {stores && game.view.room.daily && (
        <Button label="Table" icon="trophy" onClick={() => app.navigation.push(DAILY_PAGE)} />
      )}
    </div>
  );
}

export function GameOverActions({ app, game }: { app: App; game: LiveGame }) {
  const practice = game.viewer.daily?.attemptsLeft === 0;
  const label = !game.view.room.daily ? "Play again" : practice ? "Practise" : "Run again";
  return (
    <>
      <Button label={label} look="primary" shortcut="R" onClick={() => app.command("again")} />
      <BackToMap app={app} look="plain" />
      <LastGameActions app={app} game={game} />
      <RenameOffer app={app} />
    </>
  );
}
